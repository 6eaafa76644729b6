package v2

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// BackupSpec says what to copy, and when.
type BackupSpec struct {
	// When to run, in cron's syntax.
	Schedule string `json:"schedule"`

	// Which backups to keep.
	Retention *Retention `json:"retention,omitempty"`

	// Where the copies go.
	// +listType=map
	// +listMapKey=bucket
	Targets []Target `json:"targets,omitempty"`
}

// Retention limits the backups that are kept.
type Retention struct {
	// How many to keep.
	Count *int32 `json:"count,omitempty"`

	// For how many days to keep each.
	Days *int32 `json:"days,omitempty"`
}

// Target is a place for copies.
type Target struct {
	// The name of the bucket.
	Bucket string `json:"bucket"`

	// The folder within it.
	Prefix string `json:"prefix,omitempty"`

	// The key with which copies are encrypted.
	EncryptionKey string `json:"encryptionKey,omitempty"`
}

// BackupStatus is what has happened so far.
type BackupStatus struct {
	// When the last backup was made.
	LastRun *metav1.Time `json:"lastRun,omitempty"`
}

// Backup copies data on a schedule.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:storageversion
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupSpec   `json:"spec"`
	Status BackupStatus `json:"status,omitzero"`
}

// BackupList is a list of Backups.
//
// +kubebuilder:object:root=true
type BackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Backup `json:"items"`
}
