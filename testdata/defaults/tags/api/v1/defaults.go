package v1

func SetDefaults_Stove(in *Stove) { in.Spec.Log += " stove" }

func SetDefaults_StoveSpec_Plates(in *StoveSpec) {
	if in.Plates == 0 {
		in.Log += " before the marker"
	}
}

func SetDefaults_StoveSpec(in *StoveSpec) { in.Log += " spec" }

func SetDefaults_Door(in *Door) { in.Log += " door" }

// +k8s:defaulter-gen=covers
func SetDefaults_Oven(in *Oven) { in.Door.Log += " oven" }
