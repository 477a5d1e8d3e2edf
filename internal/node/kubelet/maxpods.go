package kubelet

import "strconv"

// Network holds the limits that decide how many pod addresses the Amazon VPC CNI can assign on one instance type.
type Network struct {
	VCPUs int
	// Interfaces is the number of network interfaces on the default network card.
	Interfaces            int
	AddressesPerInterface int
	// Prefixes is true if the CNI uses prefix delegation, which works on Nitro instances only.
	Prefixes bool
	// CustomNetworking is true if pods get no addresses from the first interface.
	CustomNetworking bool
}

// MaxPods computes the same number as the EKS AMI's max-pods-calculator.sh.
func MaxPods(n Network) int {
	const (
		prefixSize      = 16
		hostNetworkPods = 2 // aws-node and kube-proxy need no address
		largeAboveVCPUs = 30
		smallCap        = 110
		largeCap        = 250
	)
	interfaces := n.Interfaces
	if n.CustomNetworking {
		interfaces--
	}
	addresses := max(0, interfaces) * max(0, n.AddressesPerInterface-1)
	if n.Prefixes {
		addresses *= prefixSize
	}
	if n.VCPUs > largeAboveVCPUs {
		return min(addresses+hostNetworkPods, largeCap)
	}
	return min(addresses+hostNetworkPods, smallCap)
}

// ReservedMemory returns kubeReserved.memory for a pod count, by the formula of the EKS AMIs.
func ReservedMemory(maxPods int) string {
	const baseMi, perPodMi = 255, 11
	return strconv.Itoa(baseMi+perPodMi*maxPods) + "Mi"
}
