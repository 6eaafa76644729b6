// +k8s:deepcopy-gen=package

package shared

const Fuel = "wood"

type Flue struct {
	// +default=120
	Width int32  `json:"width,omitempty"`
	Log   string `json:"log,omitempty"`
}

func SetDefaults_Flue(in *Flue) { in.Log += " flue" }
