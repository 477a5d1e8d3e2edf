package cause

// The causes found on a node, in the order in which they can occur during a boot.
var (
	ScriptFailed = define("script-failed", "a script failed",
		"correct the script; its last lines should say what went wrong")
	StepFailed = define("step-failed", "a step of the set-up failed",
		"correct the setting that the step is named after; its last lines should say what went wrong")
	StepHangs = define("step-hangs", "a step of the set-up did not end",
		"look for a command that waits for input, the network or the kubelet; if the step is only slow, raise the signal's timeout")
	DiskMissing = define("disk-missing", "a disk listed in Volumes is not attached",
		"give the volume a device name that the launch template maps, or add that disk to the launch template")
	InstanceStoreFailed = define("instance-store-failed", "the instance store could not be set up",
		"choose an instance type with enough local disks, or another InstanceStore; RAID10 needs four")
	NodeadmFailed = define("nodeadm-failed", "nodeadm stopped with an error",
		"correct what the error names, in the user data or in a file under /etc/eks/nodeadm.d")
	SettingsRefused = define("settings-refused", "Bottlerocket refused its settings",
		"correct the setting that the error names, or use an image that is new enough to know it")
	EC2LaunchFailed = define("ec2launch-failed", "EC2Launch did not run the user data",
		`check the user data with nodeuserdata decode, and read C:\ProgramData\Amazon\EC2Launch\log\agent.log`)
	AWSUnreachable = define("aws-unreachable", "the node gets no answer from an AWS service",
		"give the subnet a NAT gateway, or VPC endpoints for EC2, ECR, S3 and STS; check the proxy and the outbound rules")
	RoleDenied = define("role-denied", "the node's role lacks a permission that the node needs to join",
		"attach AmazonEKSWorkerNodePolicy to the role, and check its permissions boundary and your organization's policies")
	ContainerdFailed = define("containerd-failed", "containerd does not start",
		"correct what its error names, in the containerd settings or in a script that changes its folders")
	KubeletFailed = define("kubelet-failed", "the kubelet does not stay running",
		"correct the setting or file that its error names; nodeuserdata validate checks settings against the cluster's version")
	EndpointUnreachable = define("endpoint-unreachable", "the node cannot reach the cluster's API server",
		"let the cluster's security group accept port 443 from the node, and check the endpoint's access settings, DNS, routes and the proxy")
	WrongCertificate = define("wrong-certificate", "the node does not trust the API server's certificate",
		"if the cluster was recreated, correct its endpoint and CA, or delete the lock file's cluster key and run nodeuserdata lock; if a proxy inspects TLS, bypass it for the endpoint")
	NoToken = define("no-token", "the kubelet cannot get a token for the cluster",
		"check that the node has an instance profile and can read instance metadata, and that no script has changed the AWS CLI")
	NoAccessEntry = define("no-access-entry", "the cluster does not accept the node's role",
		"give the role an access entry, or a line in aws-auth if the cluster has no access entries; also check the cluster's name and region")
	RegistrationRefused = define("registration-refused", "the API server refuses to register the node",
		"check that the type of the role's access entry matches the OS, and correct the node name or label that the error names")
	NotRegistered = define("not-registered", "the node did not register in time",
		"check the role's access entry and the route to the API server, and read journalctl -u kubelet on the node")
	NoNetworkPlugin = define("no-network-plugin", "the node has no network plugin, so it is not Ready",
		"install the VPC CNI or another plugin; if it is there, check that its pod tolerates the node's taints, pulls its image and has its IAM policy")
	NotReady = define("not-ready", "the node did not become Ready in time",
		"read kubectl describe node, and raise the signal's timeout if it is only slow; if there is no such node, check the role's access entry")
	HookNotCompleted = define("hook-not-completed", "the node could not complete its group's launch hook",
		"allow its role autoscaling:DescribeAutoScalingInstances and CompleteLifecycleAction, and give it a route to Auto Scaling")
)
