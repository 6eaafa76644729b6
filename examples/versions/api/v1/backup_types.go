package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// BackupSpec says what to copy, and when.
type BackupSpec struct {
	// When to run, in cron's syntax.
	// +crd2x:conversion:field=schedule
	Cron string `json:"cron"`

	// How many backups to keep.
	// +crd2x:conversion:field=retention.count
	Keep *int32 `json:"keep,omitempty"`

	// Whether to log every file.
	Verbose bool `json:"verbose,omitempty"`

	// Where the copies go.
	// +listType=map
	// +listMapKey=bucket
	Targets []Target `json:"targets,omitempty"`
}

// Target is a place for copies.
type Target struct {
	// The name of the bucket.
	Bucket string `json:"bucket"`

	// The folder within it.
	Prefix string `json:"prefix,omitempty"`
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
