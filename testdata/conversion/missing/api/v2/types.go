package v2

type Vm struct {
	Name   string
	Cores  int32
	Drives []Disk
	Zones  []int
	Mode   *Mode
	hidden int
}

type Mode string

type Disk struct {
	Name string
}
