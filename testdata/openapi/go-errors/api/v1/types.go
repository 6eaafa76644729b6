package v1

type Tree []Tree

const fast = "fast"

type Pool struct {
	// +default=ref(fast)
	Speed string `json:"speed,omitempty"`
	// +optional
	// +required
	Both string `json:"both"`
	// +default=3
	AlwaysSent int32 `json:"alwaysSent"`
	// +k8s:validation:minLength=1
	Count int32 `json:"count"`
	// +patchStrategy=merge
	Patched  []string       `json:"patched"`
	ByNumber map[int]string `json:"byNumber"`
	Tree     Tree           `json:"tree"`
	Done     chan bool      `json:"done"`
}
