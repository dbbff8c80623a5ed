using System;
using Woundline;

/// <summary>A 3D game takes only bodies, with commands, saves and replication.</summary>
internal static class Triage
{
    internal static void Play(Action<string> print)
    {
        const string Settings = "world.ballistics = false";
        using var world = new World(Settings);
        using var console = new CommandConsole(world);
        using var server = new Server(world, ServerFlags.NoPoses);
        using var client = new Client(Settings);
        ClientId id = server.Connect();
        BodyId alice = world.Bodies.Spawn("human", name: "alice");
        world.Bodies.AddWound(world.Bodies.FindPart(alice, "leg_left"), WoundKind.Arterial);

        Span<byte> packet = stackalloc byte[1200];
        for (double now = 0; now < 60; now += 0.1)
        {
            world.Advance(0.1);
            world.TakeEvents();
            foreach (NetEvent news in server.Update(now))
            {
                if (news.Kind == NetEventKind.Hello) { server.Admit(news.Client); }
            }

            // Your transport goes here.
            for (int length; (length = server.Transmit(id, packet)) > 0;) { client.Receive(packet.Slice(0, length)); }
            for (int length; (length = client.Transmit(packet)) > 0;) { server.Receive(id, packet.Slice(0, length)); }
            client.Update(now);
        }

        print($"the client sees {client.World.Bodies.Vitals(alice).BloodLostMl:F0} mL lost");
        byte[] save = world.Save();
        console.Run("kill alice");
        world.Load(save);
        print(console.Run("forecast alice tourniquet").ToString());
    }
}
