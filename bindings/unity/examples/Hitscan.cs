using System;
using Woundline;

/// <summary>A 3D game has found a hit with its own colliders, and asks what it does.</summary>
internal static class Hitscan
{
    internal static void Play(Action<string> print)
    {
        using var world = new World("world.ballistics = false");
        Bodies bodies = world.Bodies;
        BodyId guard = bodies.Spawn("action");
        bodies.Wear(guard, "vest");

        PartId torso = bodies.FindPart(guard, "torso");
        Aim chest = Aim.Line(point: (-0.02f, 1.28f, -0.12f), direction: (0, 0, 1));
        print($"a pistol is stopped by the {bodies.Trace(torso, "pistol", chest).StoppedBy}");
        Track track = bodies.Strike(torso, Blow.Bullet(massG: 9.5f, calibreMm: 7.62f, speedMps: 800), chest, new Attack(instigator: 7));
        print($"a rifle crosses {track.Path}");

        for (int frame = 0; frame < 60 * 60; frame++)
        {
            world.Step();
            foreach (WorldEvent happened in world.TakeEvents())
            {
                if (happened.Kind == EventKind.Downed) { print($"downed by player {happened.Source.Instigator}"); }
            }
        }
    }
}
