# at: Resources.Data.Properties.Cluster.Name
Resources:
  Data:
    Type: Custom::NodeUserData
    Properties: {ServiceToken: t, AmiFamily: AL2023, Mode: Managed, Cluster: {Name: prod}}
  Template:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        UserData: !GetAtt Data.UserData
  Group:
    Type: AWS::EKS::Nodegroup
    Properties: {ClusterName: dev, LaunchTemplate: {Id: !Ref Template}}
