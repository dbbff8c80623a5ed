using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Woundline;
using static Program;

/// <summary>Worlds in 3D.</summary>
internal static class SpaceTests
{
    private static readonly Vec3[] Corners = { (-20, 0, -20), (-20, 0, 20), (20, 0, 20), (20, 0, -20) };
    private static readonly int[] Quad = { 0, 1, 2, 0, 2, 3 };

    /// <summary>A concrete floor, with a wall of voxels at x = 4.</summary>
    private static World Yard()
    {
        var world = new World();
        world.NewLevel(16, 8, 24, voxelM: 0.5f, origin: (4, 0, -6));
        using var floor = new LevelMesh(Corners, Quad, "concrete");
        world.AddMesh(floor);
        world.FillVoxels(new VoxelBox(0, 0, 2, 1, 4, 20), "rock");
        return world;
    }

    public static void RaysMeetMeshesAndVoxels()
    {
        using World world = Yard();
        MeshId floor = world.Meshes()[0];
        (LevelCast down, LevelCast across) = (world.CastRay3d((3, 2, -1), (3, -2, -1)), world.CastRay3d((0, 1.2f, 0.2f), (8, 1.2f, 0.2f)));
        Check(world.Info.Is3d && world.Level.SolidVoxels == 80 && down.Mesh == floor && down.Triangle == 1 && down.Point.Z == -1);
        Check(across.Voxel.Z == 12 && across.Material == world.FindMaterial("rock") && world.VoxelsWithin((4, 0, -6), (5, 1.5f, -4)).Value.Depth == 4);

        VoxelBox voxel = world.Locate3d((6.7f, 1.2f, -3.3f)).Value;
        var read = new TerrainTile[1];
        world.WriteVoxels(voxel, new[] { new TerrainTile(across.Material, 3) });
        world.ReadVoxels(voxel, read);
        Check(read[0].Damage == 3 && world.TakeEvents().ToArray().Last(each => each.Kind == EventKind.LevelChanged).Voxels.Z == 5);

        using LevelMesh kept = world.Mesh(floor);
        world.RemoveMesh(floor);
        Check(kept.Triangles().SequenceEqual(Quad) && kept.Vertices()[1].Z == 20 && !world.CastRay3d((3, 2, -1), (3, -2, -1)).Hit);
        string[] names = { "concrete", "plank" };
        using var mixed = new LevelMesh(Corners, Quad, names, new byte[] { 0, 1 });
        Check(mixed.Materials()[mixed.MaterialIndices()[1]].Is("plank") && mixed.Digest != kept.Digest);
        Refused(Status.BadArgument, "three indices", () => _ = new LevelMesh(Corners, Quad, names, new byte[1]));
    }

    public static void ALevelLoadsFromAFile()
    {
        using var world = new World();
        var files = new Dictionary<string, byte[]> { ["deck.obj"] = Encoding.UTF8.GetBytes("v -5 1 -5\nv -5 1 5\nv 5 1 5\nv 5 1 -5\nf 1 2 3 4\n") };
        using LevelMesh mesh = world.MapMesh("deck.obj", files, "plank");
        world.LoadMap3d("deck.obj", files, "plank");
        using LevelMesh loaded = world.Mesh(world.Meshes()[0]);
        Check(loaded.Digest == mesh.Digest && world.CastRay3d((1, 3, 2), (1, 0, 2)).Material == world.FindMaterial("plank"));
        using var client = new Client();
        client.OfferMeshes(mesh);
    }

    public static void AGrenadeHitsAPosedPersonAtPointsWithAZ()
    {
        using World world = Yard();
        BodyId body = world.Bodies.Spawn3d("human", (0, 0, 0));
        PartId arm = world.Bodies.FindPart(body, "arm_left");
        world.Bodies.PoseBody3d(body, (0, 0, 3), facing: 30, Posture.Crouching, new[] { new PartPose3d(arm, (1, 2, 0.5f), new Quat(0, 0, 0.6f, 0.8f)) });
        Geometry3d raised = world.Bodies.Part(arm).Value.Geometry3d;
        Check(world.Bodies.Vitals(body).Feet3d.Z == 3 && Math.Abs(raised.A.Z - 3.5f) < 0.01f && Math.Abs(raised.Rotation.W - 0.8f) < 0.01f);
        ShapeHit met = world.CastShapes3d(Geometry3d.Sphere((1, 2, 0), 0), (0, 0, 5));
        Check(met.Part == arm && world.Bodies.StrikeAt3d(arm, "knife", met.Point3d, (0, 0, 1)).Path.Contains("arm_left"));

        world.Explode3d("grenade", (0, 0.3f, 1.5f), new Attack(7));
        world.Advance(0.05);
        WorldEvent[] events = world.TakeEvents().ToArray();
        WorldEvent hit = events.First(each => each.Kind == EventKind.Hit);
        Check(hit.Body == body && hit.Source.Instigator == 7 && hit.Point3d.Z > 2 && hit.Direction3d.Z > 0, hit.Point3d.Z);
        Check(events.First(each => each.Kind == EventKind.Blast).PressureKpa > 10 && world.Shards3d().Length > 10 && world.ShardDetails()[0].MassG > 0);
    }

    public static void ShotsAndThrowsHaveAZAndAllocateNothing()
    {
        using World world = Yard();
        ShapeId door = world.AddShape3d(Geometry3d.Box((2, 1, 1.2f), (0.04f, 2, 1)), "plank");
        world.Fire3d("rifle", (0, 1.2f, 1.2f), (1, 0, 0));
        world.Throw3d("grenade", (0, 1, -2), Launch3d.WithVelocity((0, 0, -3), fuseSeconds: 9));
        world.AddShards3d(new[] { new ShardDef3d("heavy", (1, 5, 2), (3, 4, 5)) });
        Check(world.Projectiles()[0].Position3d.Z == 1.2f && world.Thrown()[0].Velocity3d.Z == -3 && world.Shards3d()[0].Position.Z == 2);
        world.Advance(0.05);
        WorldEvent[] events = world.TakeEvents().ToArray();
        Check(events.Any(each => each.Shape == door) && events.First(each => each.Kind == EventKind.Impact).Voxels.Z == 14 && world.Tracers3d()[0].From.Z == 1.2f);
        Check(Allocated(() =>
        {
            world.Shoot3d("rifle", (0, 1, 0), (0, -1, 1));
            world.Explode3d("claymore", (0, 1, 0), aim: (0, 0, 1));
            world.Step();
            world.Particles3d(ParticlePool.Lit);
        }) == 0);
    }

    public static void EachKindOfWorldRefusesTheOthersPoints()
    {
        using World world = Yard(), flat = Field();
        Refused(Status.NotApplicable, "3D", () => world.Explode("grenade", (1, 1)));
        Refused(Status.NotApplicable, "2D", () => flat.Explode3d("grenade", (1, 1, 1)));
        flat.ExplodeAimed("claymore", (40, 20), (-1, 0));
        Check(flat.Shards().ToArray().Average(shard => shard.Velocity.X) < 0);
    }
}
