using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Woundline;
using Woundline.Unity;
using static ComponentTests;
using static Program;

/// <summary>The 3D components, against a stand-in for the engine.</summary>
internal static class Component3dTests
{
    private static readonly Vector3 Up = new Vector3(0, 1, 0), Ahead = new Vector3(0, 0, 1);

    public static void The3dSampleWoundsItsCharacterAndTakesARaycastHit()
    {
        Reset();
        Camera.main = new GameObject("camera").AddComponent<Camera>();
        Grenade sample = new GameObject("level").AddComponent<Grenade>();
        Child<BoxCollider>(sample, new Vector3(0, -0.5f, 0)).size = new Vector3(40, 1, 40);
        Animator character = Humanoid();
        character.transform.position = new Vector3(2, 0, 3);
        typeof(Grenade).GetField("character", BindingFlags.Instance | BindingFlags.NonPublic).SetValue(sample, character.gameObject);
        StandIn.Log.Clear();
        Message(sample, "Start")();
        Message(character.GetComponent<WoundlineHumanoid>(), "OnEnable")();
        StandIn.QuadsDrawn = 0;
        Frames(sample.GetComponent<WoundlineWorld>(), 10, Message(character.GetComponent<WoundlineBody>(), "Update"));
        Check(StandIn.Log.Exists(line => line.Contains(" takes ")) && StandIn.QuadsDrawn > 1000, StandIn.QuadsDrawn);

        Physics.Next = new RaycastHit { collider = character.gameObject.AddComponent<CapsuleCollider>(), point = new Vector3(2, 1.69f, 3.5f) };
        Grenade.Shoot(new Ray(new Vector3(2, 1.69f, 9), Ahead * -1));
        Check(StandIn.Log.Last().Contains("brain"), StandIn.Log.Last());
    }

    public static void EachKindOfColliderIsWhereUnityHasIt()
    {
        WoundlineWorld woundline = Reset();
        WoundlineLevel level = new GameObject("level").AddComponent<WoundlineLevel>();
        BoxCollider box = Child<BoxCollider>(level, new Vector3(0, 0, 10));
        (box.size, box.transform.rotation) = (new Vector3(1, 1, 6), Quaternion.AngleAxis(90, new Vector3(1, 0, 0)));
        box.gameObject.AddComponent<WoundlineSurface>().Material = "plank";
        Child<SphereCollider>(level, new Vector3(0, 0, 20)).transform.localScale = new Vector3(4, 1, 1);
        Child<CapsuleCollider>(level, new Vector3(0, 0, 30)).height = 5;
        Child<MeshCollider>(level, new Vector3(0, 4, 40)).sharedMesh = new Mesh { vertices = new[] { new Vector3(-1, 0, -1), Ahead, new Vector3(1, 0, -1) }, triangles = new[] { 0, 1, 2 } };
        Child<TerrainCollider>(level, new Vector3(-5, 0, 45)).terrainData = new TerrainData { Heights = new float[,] { { 0, 0 }, { 1, 1 } }, size = new Vector3(10, 8, 20) };
        Child<BoxCollider>(level, new Vector3(0, 7, 10)).isTrigger = true;
        Child<BoxCollider>(level, new Vector3(0, 7, 20)).gameObject.AddComponent<Rigidbody>();
        Child<BoxCollider>(level, new Vector3(0, 7, 30)).gameObject.AddComponent<WoundlineSurface>().Material = "cheese";
        Child<MeshCollider>(level, default).sharedMesh = new Mesh { isReadable = false };
        StandIn.Log.Clear();
        level.Build(woundline);
        Check(StandIn.Log.Count == 2 && StandIn.Log[0].Contains("cheese") && StandIn.Log[1].Contains("Read/Write"), string.Join("|", StandIn.Log));

        LevelCast Down(float z) => woundline.World.CastRay3d(new Vector3(0.01f, 9, z).ToVec3(), new Vector3(0.01f, -9, z).ToVec3());
        foreach ((float z, float top) in new[] { (10, 3), (20, 2), (30, 2.5f), (40, 4), (50, 2) })
        {
            Check(Down(z).Hit && Math.Abs(Down(z).Point.Y - top) < 0.02f, $"{z}: {Down(z).Point.Y}");
        }

        Check(level.ColliderOf(Down(10).Mesh) == box && woundline.World.Mesh(Down(10).Mesh).Materials()[0].Is("plank"));
        Check(level.Remove(box) && !Down(10).Hit);
        Message(level, "OnDestroy")();
        Check(woundline.World.Level.Triangles == 0);
    }

    public static void ABodyFollowsItsAnimatorWithLeftAndRightUnswapped()
    {
        WoundlineWorld woundline = Reset();
        woundline.World.NewLevel();
        Animator rig = Humanoid();
        WoundlineBody body = rig.gameObject.AddComponent<WoundlineBody>();
        WoundlineHumanoid humanoid = rig.gameObject.AddComponent<WoundlineHumanoid>();
        body.Spawn(woundline);
        Message(humanoid, "OnEnable")();

        // He looks along +x, so his right is -z. He raises his right arm, and turns his head to his left.
        rig.transform.SetPositionAndRotation(new Vector3(5, 0, 7), Quaternion.AngleAxis(90, Up));
        Transform arm = rig.Bones[HumanBodyBones.RightUpperArm], head = rig.Bones[HumanBodyBones.Head];
        arm.rotation = Quaternion.AngleAxis(90, rig.transform.forward) * arm.rotation;
        head.rotation = Quaternion.AngleAxis(-90, Up) * head.rotation;
        Action update = Message(body, "Update");
        Check(Allocated(update) == 0);
        Bodies bodies = woundline.World.Bodies;
        Geometry3d Solid(string name) => bodies.Part(bodies.FindPart(body.Id, name)).Value.Geometry3d;
        foreach ((string name, Vector3 middle) in new[] { ("hand_right", new Vector3(5, 2.02f, 6.8f)), ("hand_left", new Vector3(5, 1.42f, 7.8f)), ("foot_left", new Vector3(5.06f, 0.08f, 7.1f)) })
        {
            Check((Solid(name).A.ToVector3() - middle).magnitude < 0.03f, $"{name}: {Solid(name).A.ToVector3()}");
        }

        Check((Solid("head").Rotation.ToQuaternion() * Ahead).z > 0.99f && Math.Abs(body.Facing) < 0.01f);
        Check(humanoid.BoneOf(bodies.FindPart(body.Id, "arm_right")) == arm);

        // The second ray passes over the outstretched arm.
        Collider capsule = rig.gameObject.AddComponent<CapsuleCollider>();
        foreach ((Vector3 point, string part) in new[] { (new Vector3(5.4f, 1.75f, 6.8f), "arm_right"), (new Vector3(5.2f, 1.55f, 7.5f), "arm_left") })
        {
            Track? track = new RaycastHit { collider = capsule, point = point }.Strike(new Vector3(-1, 0, 0), "pistol");
            Check(track.Value.Path.Contains(part), track.Value.Path);
        }

        Check(new RaycastHit { collider = new GameObject("wall").AddComponent<BoxCollider>() }.Strike(Ahead, "pistol") == null);
    }

    public static void ABodyWithoutAHumanoidAvatarSaysSoOnceAndFollowsItsObject()
    {
        WoundlineWorld woundline = Reset();
        woundline.World.NewLevel();
        WoundlineBody body = new GameObject("crate").AddComponent<WoundlineBody>();
        body.Spawn(woundline);
        Message(body.gameObject.AddComponent<WoundlineHumanoid>(), "OnEnable")();
        StandIn.Log.Clear();
        Frames(woundline, 2, Message(body, "Update"));
        body.transform.SetPositionAndRotation(new Vector3(1, 2, 3), Quaternion.AngleAxis(180, Up));
        Frames(woundline, 1, Message(body, "Update"));
        Check(StandIn.Log.Single().Contains("humanoid avatar") && body.Vitals.Feet3d.Z == -3 && Math.Abs(body.Facing - 90) < 0.01f, body.Facing);
    }

    public static void AShardIsDrawnWhereItIsAndFacesTheCamera()
    {
        WoundlineWorld woundline = Reset();
        woundline.World.NewLevel();
        woundline.World.AddShards3d(new[] { new ShardDef3d("medium", new Vector3(1, 2, 3).ToVec3(), default, heat: 0) });
        Transform eye = new GameObject("camera").transform;
        eye.rotation = Quaternion.AngleAxis(50, new Vector3(1, 2, 0.5f));
        var solid = new QuadBatch();
        QuadBatch.Gather(woundline.World, false, new QuadBatch(), solid, new QuadBatch(), new ViewAxes(eye.right.ToVec3(), eye.up.ToVec3(), eye.forward.ToVec3()));
        Vector3[] corners = solid.Vertices.Take(4).Select(each => eye.rotation * new Vector3(each.X, each.Y, each.Z)).ToArray();
        Check(((corners[0] + corners[3]) * 0.5f - new Vector3(1, 2, 3)).magnitude < 1e-3f, corners[0]);
        Check(Math.Abs(Vector3.Dot(Vector3.Cross((corners[1] - corners[0]).normalized, (corners[2] - corners[0]).normalized), eye.forward)) > 0.99f);
    }

    private static T Child<T>(Component parent, Vector3 position) where T : Component, new()
    {
        T made = new GameObject(typeof(T).Name).AddComponent<T>();
        made.transform.SetParent(parent.transform);
        made.transform.position = position;
        return made;
    }

    /// <summary>In a T-pose, without a neck, and with each bone's axes turned its own way, as in an imported model.</summary>
    private static Animator Humanoid()
    {
        Animator rig = new GameObject("character").AddComponent<Animator>();
        void Bone(HumanBodyBones bone, HumanBodyBones? parent, float x, float y)
        {
            Transform made = rig.Bones[bone] = new GameObject(bone.ToString()).transform;
            made.SetParent(parent == null ? rig.transform : rig.Bones[parent.Value]);
            made.SetPositionAndRotation(new Vector3(x, y, 0), Quaternion.AngleAxis(40 + 17 * (int)bone, new Vector3(1, 2, 3)));
        }

        Bone(HumanBodyBones.Hips, null, 0, 0.9f);
        Bone(HumanBodyBones.Head, HumanBodyBones.Hips, 0, 1.58f);
        for (int right = 0; right < 2; right++)
        {
            float side = right * 2 - 1;
            Bone(HumanBodyBones.LeftUpperArm + right, HumanBodyBones.Hips, side * 0.2f, 1.42f);
            Bone(HumanBodyBones.LeftHand + right, HumanBodyBones.LeftUpperArm + right, side * 0.72f, 1.42f);
            Bone(HumanBodyBones.LeftUpperLeg + right, HumanBodyBones.Hips, side * 0.1f, 0.88f);
            Bone(HumanBodyBones.LeftFoot + right, HumanBodyBones.LeftUpperLeg + right, side * 0.1f, 0.08f);
        }

        SkeletonBone[] skeleton = rig.Bones.Values.Select(each => new SkeletonBone { name = each.name, rotation = each.localRotation }).ToArray();
        rig.avatar = new Avatar { humanDescription = new HumanDescription { skeleton = skeleton } };
        return rig;
    }
}
