using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Woundline;
using static Program;

internal static class ApiTests
{
    public static void CallsDoWhatTheSameCommandsDo()
    {
        using World called = Field(), typed = Field();
        using var console = new CommandConsole(typed);
        BodyId zoe = called.Bodies.Spawn("human", (20, 8), "Zoë", 1);
        called.Bodies.Wear(zoe, "vest");
        called.Explode("mine", (23, 8.5f));
        called.Shoot("rifle", (40, 10), (-1, 0));
        called.Advance(0.25);
        called.Bodies.Dose(called.Bodies.FindPart(zoe, "torso"), "painkiller");
        Reply reply = console.Run("spawn Zoë 20,8\nwear zoë vest\nshrapnel_explode 23,8.5\nshrapnel_shot rifle L 40,10\nwait 0.25\ntreat zoë painkiller");
        Check(reply.Unfinished && reply.WaitTicks == 15 && typed.Advance(0.25) == 15);
        Check(console.Resume().ToString().Contains("zoë is treated") && called.Hash() == typed.Hash());

        Vitals vitals = called.Bodies.Vitals(zoe);
        Check(vitals.Name.Is("zoë") && vitals.Name.ToString() == "zoë" && vitals.Tag == 1 && vitals.Feet.X == 20 && vitals.BloodLostMl > 0);
        WorldEvent[] events = called.TakeEvents().ToArray();
        WorldEvent wounded = Array.Find(events, each => each.Kind == EventKind.Wounded);
        Check(wounded.Body == zoe && wounded.Source.Weapon.Is("mine") && wounded.Amount > 0 && called.TakeEvents().IsEmpty);
    }

    public static void TheSelfTestPassesUnderThisRuntime()
    {
        World.SelfTest();
        Refused(Status.OutOfRange, "threads", () => World.SelfTest(0));
    }

    public static void TilesShapesAndHitsComeThroughWhole()
    {
        using World world = Field();
        var tiles = new[] { new TerrainTile(world.FindMaterial("metal"), 7), default };
        world.WriteTiles(new TileRect(10, 8, 2, 1), tiles);
        world.ReadTiles(new TileRect(9, 8, 2, 1), tiles);
        TileMaterial metal = world.Materials()[tiles[1].Material];
        Check(tiles[1].Damage == 7 && metal.Kind == MaterialKind.Metallic && metal.Dust.B == 170 && world.Info.SolidTiles == 96 * 8 + 1);
        Check(world.CastRay((2, 8.5f), (18, 8.5f)).TileX == 10 && !world.CastBox((30, 20), (1, 1), (0, -1)).Hit);

        ShapeId shape = world.AddShape(Geometry.Box((30, 12), (1, 2)), tag: 5, mask: 2);
        world.Shoot(new Weapon(40), (20, 12), (1, 0), new Attack(3, mask: 1));
        world.Shoot(new Weapon(40), (20, 12), (1, 0), new Attack(4));
        world.BeginStep();
        Check(world.PendingHits().Length == 1 && world.PendingHits()[0].Amount == 10);
        world.SetHitDamage(0, 99);
        world.Step();
        WorldEvent hit = Array.Find(world.TakeEvents().ToArray(), each => each.Kind == EventKind.Hit);
        Check(hit.Shape == shape && hit.ShapeTag == 5 && hit.Amount == 99 && hit.Source.Instigator == 4 && hit.Normal.X == -1);
    }

    public static void BodiesNeedNoWorld()
    {
        using var bodies = new Bodies();
        using var quick = new Creature("quick", "extends = 'human'\npacing.bleeding = 6");
        BodyId body = bodies.Spawn(quick);
        PartId leg = bodies.FindPart(body, "leg_left");
        bodies.AddWound(leg, WoundKind.Arterial, attack: new Attack(8));
        Check(bodies.Hurt(leg, new Harm(Layer.Muscle, DamageType.Slash, 1)) == 2 && bodies.Wounds(leg).Length == 2);
        Forecast forecast = bodies.Forecast(body, 900);
        for (int tenth = 0; tenth < Math.Round(forecast.DeathSeconds.Value * 10); tenth++)
        {
            Check(bodies.Vitals(body).Alive);
            bodies.Advance(0.1);
        }

        Check(bodies.Vitals(body).Death == DeathCause.BloodLoss && bodies.Blame(body)[0].Instigator == 8 && bodies.All()[0] == body);
    }

    public static void BadInputThrowsAndChangesNothing()
    {
        World world = Field();
        ulong before = world.Hash();
        Refused(Status.UnknownName, "line 2", () => _ = new World("\nshards.gravty = 1"));
        Refused(Status.UnknownName, "did you mean `mine`", () => world.Explode("mien", (9, 9)));
        Refused(Status.NotFinite, "NaN", () => world.Explode("mine", (float.NaN, 9)));
        Refused(Status.StaleId, "body", () => world.Bodies.Kill(BodyId.None));
        Refused(Status.NullPointer, "material", () => world.Fill(new TileRect(0, 0, 1, 1), null));
        Refused(Status.BadArgument, "zero", () => world.Fill(new TileRect(0, 0, 1, 1), "air\0x"));
        Refused(Status.BadArgument, "surrogate", () => world.Fill(new TileRect(0, 0, 1, 1), "\ud800"));
        Refused(Status.BadArgument, "WlParticlePool", () => world.Particles((ParticlePool)9));
        Refused(Status.Corrupt, "", () => world.Load(new byte[9]));
        Check(world.Hash() == before);
        world.Bodies.Dispose();
        Check(!world.Bodies.IsDisposed);
        world.Dispose();
        world.Dispose();
        try
        {
            world.Bodies.All();
            Check(false);
        }
        catch (ObjectDisposedException)
        {
        }
    }

    public static unsafe void TheLongerElementsOfALaterLibraryAreStillRead()
    {
        ulong* longer = stackalloc ulong[] { 1, 99, 2, 99 };
        BodyId[] spare = null;
        Span<BodyId> ids = NativeOwner.View(new WlArray { data = longer, count = 2, stride = 16 }, ref spare);
        Check(ids.Length == 2 && ids[1] == (BodyId)2);
    }

    public static void TheTriageExampleBleedsSavesAndForecasts()
    {
        var said = new List<string>();
        Triage.Play(said.Add);
        Check(said[0].StartsWith("the client sees 8", StringComparison.Ordinal) && said[1].Contains("with tourniquet on leg_left"), string.Join("\n", said));
    }

    public static void AFrameAllocatesNothing()
    {
        using World world = Field();
        using var server = new Server(world);
        using var client = new Client(flags: ClientFlags.AdoptSettings);
        (ClientId id, BodyId body) = (server.Connect(), world.Bodies.Spawn("classic", (20, 8)));
        (byte[] packet, int frames, int seen) = (new byte[1200], 0, 0);
        Check(Allocated(() => GC.KeepAlive(new byte[1000])) >= 1000, "the measure itself is blind");
        long bytes = Allocated(() =>
        {
            world.Explode("mine", (28, 8.5f));
            world.Shoot("pistol", (60, 12), (0, -1));
            for (int frame = 0; frame < 150; frame++)
            {
                world.Bodies.Move(body, (20 + frame * 0.01f, 8));
                world.Advance(1 / 60.0);
                foreach (ref readonly WorldEvent each in world.TakeEvents())
                {
                    seen += each.PartName.Is("torso") ? 1 : 0;
                }

                foreach (NetEvent news in server.Update(++frames / 60.0))
                {
                    server.Admit(news.Client);
                }

                client.Receive(packet.AsSpan(0, server.Transmit(id, packet)));
                server.Receive(id, packet.AsSpan(0, client.Transmit(packet)));
                client.Update(frames / 60.0);
                seen += world.Bodies.Vitals(body).Alive ? world.Bodies.Parts(body).Length : 0;
                seen += client.World.TakeEvents().Length + client.World.Shards().Length + world.Particles(ParticlePool.Sparks).Length;
            }
        });
        Check(bytes == 0 && seen > 1000 && client.HasJoined, bytes);
    }

    public static void AThousandCyclesLeakNothing()
    {
        static void Cycle()
        {
            using World world = Field();
            using var console = new CommandConsole(world);
            using var server = new Server(world);
            using var client = new Client(credentials: Encoding.UTF8.GetBytes("key"));
            using var bodies = new Bodies();
            world.Bodies.Spawn("classic", (20, 8));
            world.Explode("mine", (23, 8.5f));
            world.Step();
            Check(world.TakeEvents().Length > 0 && world.Shards().Length > 0 && server.Update(0).IsEmpty);
            Refused(Status.Syntax, "line 1", () => _ = new Creature("broken", "="));
        }

        static (long Native, long Managed) Measure(int cycles)
        {
            for (int cycle = 0; cycle < cycles; cycle++)
            {
                Cycle();
            }

            // Mono's reading does not wait for the finalizer, which may be behind on a busy machine.
            for (int pass = 0; pass < 3; pass++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }

            long managed = GC.GetTotalMemory(true);
            Heap heap = mallinfo2();
            return (heap.InUse + heap.Mapped, managed);
        }

        // The runtime also allocates from both heaps now and then. A leak would raise every batch of a hundred cycles, and so the
        // median.
        (long Native, long Managed)[] sizes = Enumerable.Range(0, 11).Select(_ => Measure(100)).ToArray();
        long MedianGrowth(Func<(long Native, long Managed), long> heap)
        {
            // Mono's readings jump up and back at random. Leaked memory never comes back, so count only what no later reading undoes.
            long[] kept = sizes.Select((_, index) => sizes.Skip(index).Min(heap)).ToArray();
            return kept.Zip(kept.Skip(1), (before, after) => after - before).OrderBy(growth => growth).ElementAt(5);
        }

        (long native, long managed) = (MedianGrowth(size => size.Native), MedianGrowth(size => size.Managed));
        Console.WriteLine($"a hundred cycles grow the native heap by {native} bytes, and the managed one by {managed}");

        // The limits are below the smallest possible leak of a cycle: a native block of 32 bytes, or an object of 16.
        Check(native < 3200 && managed < 1600);
    }

    [DllImport("libc.so.6")]
    private static extern Heap mallinfo2();

    [StructLayout(LayoutKind.Explicit, Size = 80)]
    private readonly struct Heap
    {
        [FieldOffset(32)] internal readonly long Mapped;
        [FieldOffset(56)] internal readonly long InUse;
    }
}
