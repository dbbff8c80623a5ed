using System;
using System.Linq;
using Woundline;
using static Program;

/// <summary>Projectiles, thrown things and cover.</summary>
internal static class GunTests
{
    public static void ABulletGoesThroughAPaneAndADoorAndSaysSo()
    {
        using World world = Field();
        (BodyId shooter, BodyId victim) = (world.Bodies.Spawn("human", (20, 8)), world.Bodies.Spawn("human", (40, 8)));
        world.Fill(new TileRect(25, 8, 1, 6), "glass");
        ShapeId door = world.AddCover(Geometry.Box((30, 10.5f), (0.2f, 5)), "plank");
        Fired fired = world.Fire("rifle", (20, 11), (1, 0), new Attack(7), shooter, speedMps: 800);
        Projectile bullet = world.Projectiles()[0];
        Check(fired.Projectiles == 1 && bullet.Cartridge.Is("rifle_762") && bullet.SpeedMps == 800 && bullet.Position.X == 20 && bullet.Source.Burst == fired.Burst);

        world.Advance(0.1);
        WorldEvent[] events = world.TakeEvents().ToArray();
        WorldEvent[] impacts = Array.FindAll(events, each => each.Kind == EventKind.Impact);
        Check(impacts[0].ImpactKind == ImpactKind.Entry && impacts[1].ImpactKind == ImpactKind.Exit && world.Materials()[impacts[0].Material].Name.Is("glass"));
        Check(events.First(each => each.Shape == door).Through.Contains("glass"));
        TrackInfo track = world.Bodies.Tracks(victim).Single();
        Check(track.Through.ToString() == "glass plank" && !track.Ricocheted && world.Bodies.Tracks(shooter).Length == 0, track);
        Tracer tracer = world.Tracers()[0];
        Check(tracer.From.X == 20 && Math.Abs(tracer.To.X - 25) < 0.1f && tracer.Burst == fired.Burst && tracer.CalibreMm > 7);
    }

    public static void AThrownChargeGoesOffWhereItWasAimed()
    {
        using World world = Field();
        uint burst = world.Throw("dynamite", (20, 11), Launch.At((40, 8), fuseSeconds: 1.3f), new Attack(7));
        world.Throw(3, 100, (60, 11), Launch.WithVelocity((0, 5)));
        Thrown thrown = world.Thrown()[0];
        Check(world.Info.Thrown == 2 && thrown.Source.Weapon.Is("dynamite") && thrown.Velocity.X > 0 && Math.Abs(thrown.FuseSeconds - 1.3f) < 0.02f);
        Check(world.TakeEvents().ToArray().First(each => each.Kind == EventKind.Thrown).FuseSeconds == thrown.FuseSeconds);
        for (int tick = 0; tick < 80; tick++)
        {
            world.Step();
        }

        WorldEvent blast = world.TakeEvents().ToArray().Single(each => each.Kind == EventKind.Explosion);
        Check(blast.Source.Burst == burst && blast.Source.Instigator == 7 && Math.Abs(blast.Point.X - 40) < 3, blast.Point.X);
    }

    public static void CartridgesHaveNamesSpreadsAndBlows()
    {
        using var world = new World("projectiles.capacity = 20") { AirVelocity = (3, 0) };
        Check(world.AirVelocity.X == 3 && world.Cartridges().ToArray().Any(name => name.Is("heavy_50")) && world.CartridgeOf("pistol").Is("pistol_9mm"));
        world.Fire("buckshot", (20, 11), (1, 0), spread: 0);
        Check(world.Projectiles().ToArray().All(pellet => pellet.Velocity.Y == 0));
        world.Fire("buckshot", (20, 11), (1, 0));
        Check(world.Projectiles().ToArray().Any(pellet => pellet.Velocity.Y != 0));
        Check(world.Fire("buckshot", (20, 11), (1, 0)).Refused == 7 && world.Info is { FlyingProjectiles: 20, ProjectileCapacity: 20, RefusedProjectiles: 7 });

        PartId torso = world.Bodies.FindPart(world.Bodies.Spawn(), "torso");
        Check(world.Bodies.Trace(torso, Blow.Named("rifle_762").TumblingAfter(0.01f)).EnergyJ > world.Bodies.Trace(torso, "rifle_762").EnergyJ);
    }

    public static void ABadShotOrThrowChangesNothing()
    {
        using World world = Field();
        ulong before = world.Hash();
        Refused(Status.UnknownName, "did you mean `buckshot`", () => world.Fire("bukshot", (20, 11), (1, 0)));
        Refused(Status.OutOfRange, "direction", () => world.Fire("rifle", (20, 11), default));
        Refused(Status.OutOfRange, "fuse", () => world.Throw("mine", (20, 11), Launch.At((30, 8), -1)));
        Refused(Status.UnknownName, "plonk", () => world.AddCover(Geometry.Circle((9, 9), 1), "plonk"));
        Check(world.Hash() == before);
    }

    public static void TracersAndThrownThingsAreDrawnWithoutAllocating()
    {
        using var world = new World("particles.enabled = false");
        (QuadBatch lit, QuadBatch solid, QuadBatch light) = (new QuadBatch(), new QuadBatch(), new QuadBatch());
        long bytes = Allocated(() =>
        {
            world.ClearShards();
            world.Fire("pistol", (20, 11), (1, 0));
            world.Throw("mine", (20, 11), Launch.WithVelocity((1, 1)));
            world.Step();
            world.TakeEvents();
            QuadBatch.Gather(world, false, lit, solid, light);
        });
        Tracer tracer = world.Tracers()[0];
        Check(bytes == 0 && solid.Count == 1 && light.Count == world.Tracers().Length, bytes);
        Check(light.Vertices[0].X <= tracer.From.X && light.Vertices[1].X >= tracer.To.X && light.Vertices[1].X < tracer.To.X + 1);
    }
}
