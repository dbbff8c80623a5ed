using System;
using System.Collections.Generic;
using System.Linq;
using Woundline;
using static Program;

/// <summary>Blows, poses and blame.</summary>
internal static class TrackTests
{
    private const string NoBallistics = "world.ballistics = false";

    public static void TheHitscanExampleDownsItsGuard()
    {
        var said = new List<string>();
        Hitscan.Play(said.Add);
        Check(said.Count == 3 && said[0].EndsWith("the vest", StringComparison.Ordinal) && said[1].Contains("heart") && said[2] == "downed by player 7", string.Join("; ", said));
    }

    public static void StrikesAndPosesDoWhatTheSameCommandsDo()
    {
        using World called = new World(NoBallistics), typed = new World(NoBallistics);
        using var console = new CommandConsole(typed);
        BodyId zoe = called.Bodies.Spawn("human", (20, 8), "zoe", 1);
        called.Bodies.PoseBody(zoe, (20, 8), facing: 180);
        called.Bodies.PoseBody(zoe, (20, 8), posture: Posture.Crouching);
        called.Bodies.Strike(called.Bodies.FindPart(zoe, "torso"), "rifle", Side.Back);
        called.Bodies.Strike(called.Bodies.FindPart(zoe, "leg_left"), "axe");
        console.Run("spawn zoe 20,8\nface zoe L\nposture zoe crouching\nstrike zoe.torso rifle back\nstrike zoe.leg_left axe front");
        Check(called.Hash() == typed.Hash() && typed.Bodies.Facing(zoe) == 180 && typed.Bodies.Posture(zoe) == Posture.Crouching);
    }

    public static void ATrackComesThroughWholeAndOutlivesItsBodies()
    {
        var bodies = new Bodies();
        BodyId body = bodies.Spawn();
        PartId torso = bodies.FindPart(body, "torso");
        Blow rifle = Blow.Bullet(9.5f, 7.62f, 800).WithWeapon("carbine");
        Aim chest = Aim.Line((0.09f, 1.35f, -1), (0, 0, 2));
        ulong before = bodies.Hash();
        Track traced = bodies.Trace(torso, rifle, chest);
        Check(bodies.Hash() == before);
        Track track = bodies.Strike(torso, rifle, chest, new Attack(7));
        Check(track.EnergyJ == traced.EnergyJ && track.Exit && track.ExitSpeedMps > 0 && track.ExitEnergyJ > 0 && track.Entry.Z < 0 && track.Direction.Z == 1);
        Check(track.Path.Contains("torso") && track.Path.Contains("lung_right") && !track.Path.Contains("lung") && !track.Path.Contains(""), track.Path);
        Check(bodies.Wounds(torso).ToArray().Single(wound => wound.Exit).Place.Value.Z > 0);

        bodies.Strike(torso, Blow.Named("axe").WithHeat(1), Aim.From(Side.Front).AtStructure("liver"));
        bodies.AddWound(torso, WoundKind.Arterial);
        Wound[] wounds = bodies.Wounds(torso).ToArray();
        Check(wounds.Any(wound => wound.Structure.Is("liver")) && wounds.Any(wound => wound.Kind == WoundKind.Burn) && wounds.Any(wound => wound.Place == null));
        Solid heart = bodies.Solids(body).ToArray().Single(solid => solid.Name.Is("heart"));
        Check(heart.Kind == SolidKind.Organ && heart.Part.Is("torso") && heart.A.Y == heart.B.Y && heart.Radii.X > 0);

        WorldEvent happened = bodies.TakeEvents().ToArray().First(each => each.Kind == EventKind.Track);
        TrackInfo kept = bodies.Tracks(body)[0];
        bodies.Dispose();
        Check(happened.Path.ToString() == track.Path.ToString() && happened.LengthM == track.LengthM && happened.Flags.HasFlag(EventFlags.Exit));
        Check(kept.ToString().Contains("crossed the right lung") && kept.End == TrackEnd.Exited && kept.Lines[0].Start.Z < kept.Lines[0].End.Z, kept);
        Check(kept.Source.Weapon.Is("carbine") && kept.Source.Instigator == 7 && kept.EnergyJ == track.EnergyJ);
    }

    public static void EachKindOfBlowLandsAndArmourWears()
    {
        using var bodies = new Bodies();
        foreach (Blow blow in new[] { Blow.Fragment(2, 5, 600), Blow.Fall(40, 12), Blow.Blast(5, 0.3f), new Blow(BlowKind.Club, 20, 0.1f, 50) })
        {
            BodyId each = bodies.Spawn();
            bodies.Strike(bodies.FindPart(each, "leg_left"), blow);
            Check(bodies.Vitals(each).Damage > 0);
        }

        BodyId body = bodies.Spawn();
        bodies.Wear(body, "vest");
        Part torso = bodies.Parts(body)[0];
        Track track = bodies.Strike(torso.Id, Blow.Bullet(8, 9, 350));
        Check(torso.Armour.Is("vest") && track.StoppedBy.Is("vest") && track.Absorbed > 0 && bodies.Parts(body)[0].ArmourDurability < torso.ArmourDurability);
        Check(bodies.TakeOff(body, "vest") && !bodies.TakeOff(body, "vest"));
    }

    public static void ASwordFindsAPosedPartAndItsPiecesGoWithTheBody()
    {
        using World world = Field();
        Bodies bodies = world.Bodies;
        (BodyId knight, BodyId victim) = (bodies.Spawn(feet: (20, 8)), bodies.Spawn(feet: (24, 8)));
        PartId head = bodies.FindPart(victim, "head");
        Geometry blade = Geometry.Capsule((20, 14.5f), (20, 15.5f), 0.05f);
        Check(!world.CastShapes(blade, (6, 0)).Hit);
        bodies.PoseBody(knight, (20, 8), parts: new[] { new PartPose(bodies.FindPart(knight, "hand_right"), (1, 7)) });
        bodies.PoseBody(victim, (24, 8), parts: new[] { new PartPose(head, (0, 7)) });
        Check(world.CastShapes(blade, (6, 0)).Body == knight && !world.CastShapes(blade, (6, 0), mask: 0).Hit);
        ShapeHit hit = world.CastShapes(blade, (6, 0), knight);
        Check(hit.Part == head && hit.Body == victim && hit.Normal.X < 0 && hit.Fraction > 0.5f && hit.Shape != ShapeId.None);
        Check(bodies.StrikeAt(hit.Part, "knife", hit.Point, (1, 0)).Path.Contains("head"));

        bodies.Sever(head);
        bodies.PlacePart(head, (50, 20), (10, 0));
        world.Advance(0.25);
        Check(bodies.LooseParts()[0].Geometry.A.X > 52);
        bodies.DespawnWithPieces(victim);
        Check(bodies.LooseParts().IsEmpty);
    }

    public static void WhoeverIsNamedHasTheBlame()
    {
        var attack = new Attack(9);
        var harms = new Action<Bodies, BodyId>[]
        {
            (bodies, body) => bodies.SeverBy(bodies.FindPart(body, "head"), attack),
            (bodies, body) => bodies.DestroyBy(bodies.FindPart(body, "heart"), attack),
            (bodies, body) => bodies.KillBy(body, attack),
            (bodies, body) => bodies.SetAirBy(body, Air.Oxygen, attack, oxygenPercent: 0),
            (bodies, body) => Enumerable.Range(0, 9).ToList().ForEach(_ => bodies.DoseBy(bodies.FindPart(body, "torso"), "painkiller", attack)),
        };
        foreach (Action<Bodies, BodyId> harm in harms)
        {
            using var bodies = new Bodies("bodies.max_catch_up_s = 600");
            BodyId body = bodies.Spawn();
            harm(bodies, body);
            bodies.Advance(600);
            Check(bodies.Vitals(body).Downed && bodies.TakeEvents().ToArray().First(each => each.Kind == EventKind.Downed).Source.Instigator == 9, Array.IndexOf(harms, harm));
        }

        using var pool = new Bodies("bodies.max_catch_up_s = 2");
        PartId arm = pool.FindPart(pool.Spawn(), "arm_left");
        pool.AddEffectBy(arm, "burning", attack);
        pool.Advance(2);
        Check(pool.Wounds(arm)[0].Source.Instigator == 9 && pool.RemoveEffect(arm, "burning") && !pool.RemoveEffect(arm, "burning"));
    }

    public static void ABadBlowOrPoseChangesNothing()
    {
        using var world = new World(NoBallistics);
        BodyId body = world.Bodies.Spawn();
        PartId torso = world.Bodies.FindPart(body, "torso");
        ulong before = world.Hash();
        Refused(Status.UnknownName, "did you mean `knife`", () => world.Bodies.Strike(torso, "knive"));
        Refused(Status.OutOfRange, "direction", () => world.Bodies.Strike(torso, "knife", Aim.Line(default, default)));
        Refused(Status.NotFinite, "speed", () => world.Bodies.Strike(torso, Blow.Fall(70, float.NaN)));
        Refused(Status.NotFinite, "facing", () => world.Bodies.PoseBody(body, (1, 1), float.NaN));
        Refused(Status.Unavailable, "ballistics", () => world.CastShapes(Geometry.Circle(default, 0), (1, 0)));
        Check(world.Hash() == before);
    }

    public static void StrikingAndPosingAllocateNothing()
    {
        using var world = new World(NoBallistics);
        BodyId body = world.Bodies.Spawn();
        PartId torso = world.Bodies.FindPart(body, "torso");
        var parts = new[] { new PartPose(torso, (0, 2), 0.1f) };
        bool crossed = false;
        long bytes = Allocated(() =>
        {
            world.Bodies.PoseBody(body, (1, 0), 30, Posture.Crouching, parts);
            crossed = world.Bodies.Strike(torso, Blow.Named("knife").WithWeapon("dirk"), Aim.From(Side.Front).AtStructure("gut")).Path.Contains("gut");
        });
        Check(bytes == 0 && crossed, bytes);
    }
}
