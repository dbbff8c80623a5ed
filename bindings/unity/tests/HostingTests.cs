using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Woundline;
using static Program;

/// <summary>Maps, shards, rollback, replays and servers.</summary>
internal static class HostingTests
{
    public static void RollbackAllocatesNothingAndAReplayRewinds()
    {
        using World world = Field(), viewer = new World();
        world.Bodies.Spawn("human", (20, 8));
        using Snapshot snapshot = world.Snapshot();
        ulong start = world.Hash();
        long bytes = Allocated(() =>
        {
            world.SnapshotInto(snapshot);
            world.Explode("mine", (23, 8.5f));
            world.Step();
            world.Restore(snapshot);
        });
        Check(bytes == 0 && world.Hash() == start && world.Narrate()[0].Kind == "explosion", bytes);

        world.StartRecording();
        world.Explode("mine", (23, 8.5f));
        Enumerable.Range(0, 70).ToList().ForEach(_ => world.Step());
        using var replay = new Replay(viewer, world.DrainRecording().Concat(world.FinishRecording()).ToArray());
        Check(replay.Step());
        using Replay mark = replay.Clone();
        viewer.SnapshotInto(snapshot);
        while (replay.Step())
        {
        }

        Check(viewer.Hash() == world.Hash() && replay.Info.DivergedTick == null && !replay.Info.IsCutOff && replay.Info.SimulationVersion == World.SimulationVersion);
        viewer.Restore(snapshot);
        viewer.Fill(new TileRect(90, 0, 1, 1), "air");
        Check(snapshot.Tick == 1 && mark.Step() && mark.Info.DivergedTick == 2 && mark.Info.Divergence == DivergenceFlags.Terrain);
        Refused(Status.Corrupt, "", () => _ = new Replay(viewer, new byte[9]));
    }

    public static void MapsSettingsAndOwnShardsComeThroughWhole()
    {
        using World world = Field(), twin = new World(world.Settings());
        Check(twin.Info.Width == 96 && World.AbiVersion >= 2 && world.WeaponInfo(new Weapon(30, 5, 2)).Power == 90 && world.WeaponInfo("rifle").Name.Is("rifle"));
        AddedShards added = world.AddShards(new[] { new ShardDef("medium", (9, 20), (1, 2), "stone", heat: 0), new ShardDef("heavy", (9, 20), default) });
        ShardInfo stone = world.ShardDetails().ToArray().Single(each => each.Material.Is("stone"));
        Check(added.Shards == 2 && stone.WeightClass.Is("medium") && stone.Heat == 0 && stone.Source.Burst == added.Burst);
        Check(world.Shards().ToArray().Any(each => world.Names(NameList.ShardMaterials)[each.Material].Is("stone")));
        ShapeId shape = world.AddShape(Geometry.Circle((50, 20), 1));
        world.RedefineShape(shape, Geometry.Circle((50, 20), 2), "plank", tag: 2);
        world.ShootWithin(5, "rifle", (30, 20), (0, -1));
        Check(world.ShapeInfo(shape).Tag == 2 && world.TakeEvents().ToArray().Single(each => each.Kind == EventKind.Shot).End.Y == 15 && world.ParticleCounts().Live > 0);
        world.ClearParticles();
        Check(world.ParticleCounts().Live == 0);

        var files = new Dictionary<string, byte[]>
        {
            ["a.tmx"] = Encoding.UTF8.GetBytes("<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='t.tsx'/>"
                + "<layer id='1' name='l' width='2' height='1'><data encoding='csv'>0,1</data></layer><objectgroup id='2'><object id='1' name='door' x='4' y='4'><point/></object></objectgroup></map>"),
            ["t.tsx"] = Encoding.UTF8.GetBytes("<tileset name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'><tile id='0'><properties><property name='material' value='rock'/></properties></tile></tileset>"),
        };
        world.LoadMap("a.tmx", files);
        Check(world.MapWarnings() == "" && world.Info.SolidTiles == 1 && world.Places()[0].Name.Is("door") && world.Locate((1.5f, 0.5f)).Value.X == 1 && world.Locate((9, 9)) == null);
        using var console = new CommandConsole(world);
        Check(console.Validate("spawn a\nwait 2") == 2 && world.Bodies.All().IsEmpty);
        Refused(Status.Refused, "admin", () => console.Validate("spawn a", Role.Player));
    }

    public static void AServerHidesBodiesAndLendsFiles()
    {
        using World world = Field();
        using var server = new Server(world, new ServerOptions { Flags = ServerFlags.ReportCommands, TimeoutSeconds = 30, MaxBacklog = 1 << 19 });
        using var client = new Client(null, default, new ClientOptions { Flags = ClientFlags.AdoptSettings, DelaySeconds = 0 });
        (ClientId id, byte[] packet, int frame, var said) = (server.Connect(), new byte[65536], 0, new List<string>());
        (BodyId ann, BodyId bob) = (world.Bodies.Spawn("human", (10, 8)), world.Bodies.Spawn("human", (50, 8)));
        BodyId[] Seen()
        {
            for (int end = frame + 20; frame < end; frame++)
            {
                world.Step();
                foreach (NetEvent news in server.Update(frame / 60.0))
                {
                    said.Add($"{news.Kind} {news.Text}");
                    if (news.Kind == NetEventKind.Hello)
                    {
                        server.Admit(id, Role.Admin);
                    }
                }

                client.Receive(packet.AsSpan(0, server.Transmit(id, packet)));
                client.ReceiveDatagram(server.TransmitDatagram(id));
                server.Receive(id, packet.AsSpan(0, client.Transmit(packet)));
                said.AddRange(client.Update(frame / 60.0).ToArray().Select(news => $"client {news.Kind} {news.WaitTicks}"));
            }

            return client.World.Bodies.All().ToArray();
        }

        server.SetHidden(id, bob, true);
        Check(client.Info.Role == null && Seen().Single() == ann && client.Info.Role == Role.Admin && server.Clients()[0].Client == id);
        server.SetAllHidden(id, true);
        server.SetHidden(id, bob, false);
        server.SetFiles(new Dictionary<string, byte[]> { ["camp.save"] = Array.Empty<byte>() });
        client.SetRenderer("unity");
        client.Command("save camp.save");
        client.Command("wait 1");
        world.Scatter((30, 20), 9, 1);
        Check(Seen().Single() == bob && said.Contains("Command save camp.save") && said.Contains("client Answer 60"), string.Join("|", said));
        Check(server.ReadFile("camp.save").Length > 1000 && client.ConfirmedShards().Length == 9 && client.Traffic()[0].Bytes == server.Traffic(id)[0].Bytes);

        server.SetAllHidden(id, false);
        server.SetInterest(id, new Interest { Place = new Vec2(0, 0), Range = 900, BytesPerSecond = 9000 }, new[] { ann });
        server.UseDatagrams(id, 1200);
        Check(Seen().Length == 2 && client.World.Bodies.IsOutwardOnly(bob) && !client.World.Bodies.IsOutwardOnly(ann));
        world.HistorySeconds = 0.5;
        world.Step();
        Check(world.HistorySeconds == 0.5 && world.BeginLagCompensation(client.PoseTick) >= client.PoseTick);
        world.EndLagCompensation();

        server.Disconnect(server.Connect(), "cable cut");
        Seen();
        server.Close("good night");
        Seen();
        Check(said.Exists(line => line.Contains("cable cut")) && said.Contains("Left good night") && said.Contains("client Left 0"), string.Join("|", said));
    }
}
