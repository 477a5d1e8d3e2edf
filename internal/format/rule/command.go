package rule

import "github.com/nodeuserdata/nodeuserdata/internal/format/report"

// Rules that only one command reports.
var (
	DecodedTooLarge = warning("decoded-too-large",
		"`decode`: the user data is over EC2's limit of 16,384 bytes.")
	DamagedArchive = warning("damaged-archive",
		"`decode`: the MIME archive cannot be divided into parts, so it is shown whole.")
	NotInRevision = warning("not-in-revision",
		"`plan`: the git revision does not have the file, so every pool is planned as new.")
	PublicSubnetsAssumed = warning("public-subnets-assumed",
		"`migrate`: the old file lists no subnets for the workers, so the new pool gets the public subnets that the old tool used.")
	CoreUser = warning("core-user",
		"`migrate`: a unit or a file seems to need Container Linux's `core` user, which no EKS image has.")
	RoleSharedWithOldGroup = warning("role-shared-with-old-group",
		"`migrate`: a pool uses the role of an eksctl node group. Deleting that node group may remove the role's access to the cluster.")
	ExportLacksProfile = warning("export-lacks-profile",
		"`export terraform`: the launch template has no instance profile, and nodes cannot join without one.")
	ExportKeyNotARN = warning("export-key-not-arn",
		"`export terraform`: a KMS key is named by its ID or alias, which AWS providers before 6.16.0 refuse.")
	ExportLacksPlacementGroup = warning("export-lacks-placement-group",
		"`export terraform`: the pool's placement group is not exported.")
)

func commandRules() []report.Rule {
	return []report.Rule{
		DecodedTooLarge, DamagedArchive,
		NotInRevision,
		PublicSubnetsAssumed, CoreUser, RoleSharedWithOldGroup,
		ExportLacksProfile, ExportKeyNotARN, ExportLacksPlacementGroup,
	}
}
