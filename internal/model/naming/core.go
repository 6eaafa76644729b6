package naming

import "slices"

// coreType is a type of core/v1, known by the names of its fields so that every release of it is recognised.
type coreType struct {
	name string
	// always are fields that every release has, and others those that some have.
	always, others map[string]bool
	// keys, if there are any, are the only ones that the type stands under. They tell twins apart.
	keys map[string]bool
}

const (
	containerFields = `args command env envFrom image imagePullPolicy lifecycle livenessProbe name ports readinessProbe resources
		securityContext stdin stdinOnce terminationMessagePath terminationMessagePolicy tty volumeMounts workingDir`
	laterContainerFields = "resizePolicy restartPolicy restartPolicyRules startupProbe volumeDevices"
	schedulingFields     = "preferredDuringSchedulingIgnoredDuringExecution requiredDuringSchedulingIgnoredDuringExecution"
)

func core(name, always, others, keys string) coreType {
	return coreType{name, set(always), set(others), set(keys)}
}

var coreTypes = []coreType{
	core("Affinity", "nodeAffinity podAffinity podAntiAffinity", "", ""),
	core("Capabilities", "add drop", "", "capabilities"),
	core("ConfigMapEnvSource", "name optional", "", "configMapRef"),
	core("ConfigMapVolumeSource", "defaultMode items name optional", "", "configMap"),
	core("EphemeralContainer", containerFields+" targetContainerName", laterContainerFields, ""),
	core("Container", containerFields, laterContainerFields, ""),
	core("ContainerPort", "containerPort hostIP hostPort name protocol", "", ""),
	core("EmptyDirVolumeSource", "medium sizeLimit", "", ""),
	core("EnvFromSource", "configMapRef prefix secretRef", "", ""),
	core("EnvVar", "name value valueFrom", "", "env"),
	core("EnvVarSource", "configMapKeyRef fieldRef resourceFieldRef secretKeyRef", "fileKeyRef", ""),
	core("GRPCAction", "port service", "", "grpc"),
	core("HostAlias", "hostnames ip", "", ""),
	core("Lifecycle", "postStart preStop", "stopSignal", ""),
	core("LifecycleHandler", "exec httpGet tcpSocket", "sleep", ""),
	core("NodeAffinity", schedulingFields, "", "nodeAffinity"),
	core("PersistentVolumeClaimSpec", "accessModes resources selector storageClassName volumeMode volumeName", "dataSource dataSourceRef volumeAttributesClassName", ""),
	core("PodAffinity", schedulingFields, "", "podAffinity"),
	core("PodAffinityTerm", "labelSelector namespaces topologyKey", "matchLabelKeys mismatchLabelKeys namespaceSelector", ""),
	core("PodAntiAffinity", schedulingFields, "", "podAntiAffinity"),
	core("PodDNSConfig", "nameservers options searches", "", ""),
	core("PodSecurityContext", "fsGroup runAsGroup runAsNonRoot runAsUser seLinuxOptions supplementalGroups sysctls",
		"appArmorProfile fsGroupChangePolicy seLinuxChangePolicy seccompProfile supplementalGroupsPolicy windowsOptions", ""),
	core("PodSpec", `activeDeadlineSeconds affinity automountServiceAccountToken containers dnsConfig dnsPolicy hostAliases hostIPC hostNetwork
		hostPID hostname imagePullSecrets initContainers nodeName nodeSelector priority priorityClassName restartPolicy schedulerName
		securityContext serviceAccount serviceAccountName subdomain terminationGracePeriodSeconds tolerations volumes`,
		`enableServiceLinks ephemeralContainers hostUsers hostnameOverride os overhead preemptionPolicy readinessGates resourceClaims resources
		runtimeClassName schedulingGates setHostnameAsFQDN shareProcessNamespace topologySpreadConstraints workloadRef`, ""),
	core("PreferredSchedulingTerm", "preference weight", "", ""),
	core("Probe", "exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds", "grpc terminationGracePeriodSeconds", ""),
	core("ResourceRequirements", "claims limits requests", "", ""),
	core("ResourceRequirements", "limits requests", "", "resources"),
	core("SELinuxOptions", "level role type user", "", ""),
	core("SeccompProfile", "localhostProfile type", "", "seccompProfile"),
	core("AppArmorProfile", "localhostProfile type", "", "appArmorProfile"),
	core("SecretEnvSource", "name optional", "", "secretRef"),
	core("SecretVolumeSource", "defaultMode items optional secretName", "", ""),
	core("SecurityContext", "allowPrivilegeEscalation capabilities privileged readOnlyRootFilesystem runAsNonRoot runAsUser seLinuxOptions",
		"appArmorProfile procMount runAsGroup seccompProfile windowsOptions", ""),
	core("TopologySpreadConstraint", "labelSelector maxSkew topologyKey whenUnsatisfiable", "matchLabelKeys minDomains nodeAffinityPolicy nodeTaintsPolicy", ""),
	core("Volume", "configMap downwardAPI emptyDir hostPath iscsi name nfs persistentVolumeClaim projected secret",
		`awsElasticBlockStore azureDisk azureFile cephfs cinder csi ephemeral fc flexVolume flocker gcePersistentDisk gitRepo glusterfs image
		photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos vsphereVolume`, ""),
	core("VolumeDevice", "devicePath name", "", ""),
	core("VolumeMount", "mountPath mountPropagation name readOnly subPath", "recursiveReadOnly subPathExpr", ""),
	core("WeightedPodAffinityTerm", "podAffinityTerm weight", "", ""),
	core("WindowsSecurityContextOptions", "gmsaCredentialSpec gmsaCredentialSpecName", "hostProcess runAsUserName", ""),
}

// recogniseCore returns the name of the type in core/v1 that a use is, or "".
func recogniseCore(u *use) string {
	for i := range coreTypes {
		if c := &coreTypes[i]; c.matches(u) {
			// The resources of a volume claim have the same fields as a container's once had.
			if c.name == "ResourceRequirements" && u.parent != nil && u.parent.core == "PersistentVolumeClaimSpec" {
				return "VolumeResourceRequirements"
			}
			return c.name
		}
	}
	return ""
}

// matches lets a large type have a few fields of releases to come. A small one with a new field is likelier another type.
func (c *coreType) matches(u *use) bool {
	const knownFieldsPerNewOne = 8
	fields, most := u.typ.Fields, len(c.always)+len(c.others)
	if len(fields) < len(c.always) || len(fields) > most+most/knownFieldsPerNewOne || len(c.keys) > 0 && !c.keys[u.step.key] {
		return false
	}
	always, unheardOf := 0, 0
	for _, f := range fields {
		if c.always[f.Name] {
			always++
		} else if !c.others[f.Name] {
			unheardOf++
		}
		if unheardOf > (len(fields)-unheardOf)/knownFieldsPerNewOne {
			return false
		}
	}
	return always == len(c.always)
}

// kubernetesName is what Kubernetes calls the type of a use, or "".
func (u *use) kubernetesName() string {
	if u.known != nil {
		return u.known.name
	}
	return u.core
}

// kubernetesType is kubernetesName with its import path.
func (u *use) kubernetesType() string {
	switch {
	case u.known != nil:
		return u.known.goType()
	case u.core != "":
		return coreV1 + "." + u.core
	}
	return ""
}

func isKubernetesName(name string) bool {
	return slices.ContainsFunc(knownTypes, func(k *knownType) bool { return k.name == name }) ||
		slices.ContainsFunc(coreTypes, func(c coreType) bool { return c.name == name })
}
