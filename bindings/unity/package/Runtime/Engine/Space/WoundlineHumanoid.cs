#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>Makes the <see cref="WoundlineBody"/> beside it follow a humanoid <see cref="Animator"/>, in a 3D world.</summary>
    [RequireComponent(typeof(WoundlineBody))]
    public sealed class WoundlineHumanoid : MonoBehaviour
    {
        private const HumanBodyBones NoTip = HumanBodyBones.LastBone;

        private static readonly (string Part, HumanBodyBones Joint, HumanBodyBones Tip)[] Table =
        {
            ("torso", HumanBodyBones.Hips, HumanBodyBones.Neck),
            ("head", HumanBodyBones.Head, NoTip),
            ("arm_left", HumanBodyBones.LeftUpperArm, HumanBodyBones.LeftHand),
            ("arm_right", HumanBodyBones.RightUpperArm, HumanBodyBones.RightHand),
            ("hand_left", HumanBodyBones.LeftHand, NoTip),
            ("hand_right", HumanBodyBones.RightHand, NoTip),
            ("leg_left", HumanBodyBones.LeftUpperLeg, HumanBodyBones.LeftFoot),
            ("leg_right", HumanBodyBones.RightUpperLeg, HumanBodyBones.RightFoot),
            ("foot_left", HumanBodyBones.LeftFoot, NoTip),
            ("foot_right", HumanBodyBones.RightFoot, NoTip),
        };

        private readonly List<(PartId Part, Transform Joint, Transform? Tip, Quaternion FromRest)> bones = new List<(PartId, Transform, Transform?, Quaternion)>();
        private readonly BonePose3d[] poses = new BonePose3d[Table.Length];

        [SerializeField, Tooltip("Without one, it is the first on this object or its children.")]
        private Animator? animator;

        private WoundlineBody? body;

        /// <summary>The bone that a part follows, or null. Hide it when the part is severed.</summary>
        public Transform? BoneOf(PartId part) => bones.Find(each => each.Part == part).Joint;

        /// <summary>A bone's rotation in the avatar's T-pose, from the animator's object.</summary>
        private static Quaternion RestOf(Transform bone, Transform root, SkeletonBone[] skeleton)
        {
            if (bone == root || bone.parent == null)
            {
                return Quaternion.identity;
            }

            string name = bone.name;
            int index = Array.FindIndex(skeleton, each => each.name == name);
            return RestOf(bone.parent, root, skeleton) * (index >= 0 ? skeleton[index].rotation : bone.localRotation);
        }

        private void OnEnable()
        {
            body = GetComponent<WoundlineBody>();
            body.Animate = Follow;
            bones.Clear();
        }

        private void OnDisable() => body!.Animate = null;

        /// <summary>Finds the bones, and returns why it cannot.</summary>
        private string? Bind(WoundlineBody body)
        {
            Animator rig = animator != null ? animator : GetComponentInChildren<Animator>();
            if (!body.World.Info.Is3d || rig == null || !rig.isHuman)
            {
                return "it needs a 3D world, and an Animator with a humanoid avatar";
            }

            SkeletonBone[] skeleton = rig.avatar.humanDescription.skeleton ?? Array.Empty<SkeletonBone>();
            foreach (Part part in body.World.Bodies.Parts(body.Id))
            {
                Name partName = part.Name;
                (string? found, HumanBodyBones from, HumanBodyBones to) = Array.Find(Table, row => partName.Is(row.Part));
                Transform? joint = found != null ? rig.GetBoneTransform(from) : null;
                if (joint != null)
                {
                    // Of these bones, only the neck is optional.
                    Transform? tip = to == NoTip ? null : rig.GetBoneTransform(to) != null ? rig.GetBoneTransform(to) : rig.GetBoneTransform(HumanBodyBones.Head);
                    bones.Add((part.Id, joint, tip, Quaternion.Inverse(RestOf(joint, rig.transform, skeleton))));
                }
            }

            return bones.Count == 0 ? "its bones are hidden; import the model with Optimize Game Objects off" : null;
        }

        private void Follow()
        {
            if (bones.Count == 0 && Bind(body!) is { } cause)
            {
                Debug.LogError($"Woundline: {name} cannot follow its animation: {cause}", this);
                OnDisable();
                return;
            }

            (Vector3 feet, int count) = (transform.position, 0);
            foreach ((PartId part, Transform joint, Transform? tip, Quaternion fromRest) in bones)
            {
                if (joint != null)
                {
                    poses[count++] = new BonePose3d(part, (joint.position - feet).ToVec3(), (joint.rotation * fromRest).ToQuat(), tip != null ? (tip.position - feet).ToVec3() : (Vec3?)null);
                }
            }

            body!.World.Bodies.PoseSkeleton3d(body.Id, feet.ToVec3(), poses.AsSpan(0, count), transform.forward.ToFacing());
        }
    }
}
