using System;
using System.Linq;
using Woundline;
using static Program;

/// <summary>Assembling, examining and treating bodies.</summary>
internal static class PartTests
{
    public static void AMedicWhoFollowsTheAdviceMendsAChest()
    {
        using var bodies = new Bodies();
        BodyId body = bodies.Spawn();
        PartId lung = bodies.FindPart(body, "lung_left");
        bodies.AddWound(lung, WoundKind.Pneumothorax);
        bodies.SetBleed(bodies.FindPart(body, "torso"), 20);
        bodies.SetExposure(body, Exposure.Water, 5);
        for (int tick = 0; tick < 3000; tick++)
        {
            bodies.Step();
        }

        Check(bodies.Vitals(body).Has(Condition.Pneumothorax) && bodies.Vitals(body).CoreTemperature < 37);
        Check(bodies.Signs(body).Flags.HasFlag(SignFlags.UnevenChest) && bodies.Signs(body).Breaths == BreathSign.Laboured);
        Forecast forecast = bodies.ForecastWith(body, 3600, Care.Infuse(lung, "plasma", 50));
        Check(forecast.Cause == DeathCause.Pneumothorax && forecast.ToleranceSeconds > 0);
        Advice best = bodies.Advice(body)[0];
        Check(best.Treatment == Treatment.Needle && best.Urgency > 0.6);
        bodies.Follow(body, best);
        Check(bodies.Vitals(body).Pneumothorax == 0 && bodies.Infuse(body, "saline", 50) == 50);
    }

    public static void ABodyIsAssembledFromLoosePartsAndProstheses()
    {
        using World world = Field();
        using Creature human = Creature.Preset("human");
        Bodies bodies = world.Bodies;
        BodyId body = bodies.SpawnUnfinished(human, StartingParts.WithoutOrgans, (20, 8), "ann", tag: 4);
        (PartId torso, PartId arm) = (bodies.FindPart(body, "torso"), bodies.FindPart(body, "arm_left"));
        Check(bodies.FindBody("ann") == body && bodies.FindTagged(5) == BodyId.None && bodies.Vitals(body).Flags.HasFlag(BodyFlags.Suspended));
        bodies.SetSuspended(body, false);
        PartId heart = bodies.SpawnPart(human, "heart", (30, 9), "spare");
        Check(bodies.Part(heart).Value.Flags.HasFlag(PartFlags.Loose) && !bodies.Vitals(body).Flags.HasFlag(BodyFlags.Suspended));
        bodies.Attach(heart, torso);
        bodies.SetHeartRate(heart, 99);
        Check(bodies.Organs(torso).ToArray().Single().HeartRate == 99 && bodies.Part(torso).Value.HeartRate == null);

        bodies.Sever(bodies.FindPart(body, "leg_left"));
        PartId peg = bodies.AttachNew(human, "peg_leg", torso);
        bodies.Rename(peg, "oak_leg");
        bodies.SetPartTag(peg, 12);
        Part read = bodies.Part(peg).Value;
        Check(read.Name.Is("oak_leg") && read.Tag == 12 && world.ShapeInfo(read.Shape).Part == peg && bodies.Subtree(torso).Length == bodies.Vitals(body).Parts);
        using Creature madeFrom = bodies.CreatureOf(peg);
        Check(madeFrom.Name.Is("human") && madeFrom.PartNames().ToArray().Any(name => name.Is("peg_leg")) && madeFrom.Solids()[0].Name.Is("torso"));

        bodies.Strike(bodies.FindPart(body, "head"), "knife");
        Check(bodies.Tracks(body)[0].Steps[0] is { Kind: StepKind.Entered } step && step.Name.Is("head") && human.Solids().ToArray().Any(solid => solid.SlatsM > 0));

        Check(bodies.HeldWeapon(body) == null);
        bodies.Hold(body, "rifle");
        bodies.GiveItem(arm, 70);
        bodies.GiveItem(arm, 71);
        Check(bodies.HeldWeapon(body).Value.Weapon.Is("rifle") && bodies.TakeItem(arm, 70) && bodies.Items(arm)[0] == 71);
        bodies.Destroy(arm);
        Check(world.TakeEvents().ToArray().Single(each => each.Kind == EventKind.ItemLost).Item == 71 && bodies.Part(arm) == null);
        Refused(Status.StaleId, "part", () => bodies.CreatureOf(arm));
        Refused(Status.UnknownName, "human", () => Creature.Preset("humen"));
    }

    public static void AMedicReadsABodyAndForecastsHerCare()
    {
        using var bodies = new Bodies();
        BodyId body = bodies.Spawn();
        PartId leg = bodies.FindPart(body, "leg_left");
        float taken = bodies.Hurt(leg, new Harm(Layer.Bone, DamageType.Crush, 1));
        Check(bodies.Damage(leg, Layer.Bone, DamageType.Crush) == taken && bodies.Layers(leg).ToArray().Single(each => each.Layer == Layer.Bone).Damage == taken);
        bodies.AddEffect(leg, "burning");
        bodies.Dose(leg, "painkiller");
        Check(bodies.Effects(leg)[0].Is("burning") && bodies.Doses(body)[0].Is("painkiller") && bodies.RemoveEffect(leg, "burning"));
        bodies.UndoDose(leg, "painkiller");
        Check(bodies.Doses(body).IsEmpty && bodies.Vitals(body).Mind == Mind.Clear && bodies.Vitals(body).Air == AirQuality.Room);
        Check(bodies.MeasureBlow("knife").Kind == BlowKind.Blade && bodies.Names(NameList.Effects).Length == 2);

        bodies.SetBleed(leg, 1500, new Attack(7));
        Care[] care = { Care.Dose(leg, "painkiller"), Care.Treat(leg, Treatment.Tourniquet), Care.Transfuse(leg, 0), Care.Dose(leg, "stimulant") };
        Check(bodies.ForecastWith(body, 600, care).DeathSeconds == null && bodies.Autopsy(body).DiedSeconds == null);
        Refused(Status.UnknownName, "aspirin", () => bodies.ForecastWith(body, 600, Care.Dose(leg, "aspirin"), Care.Dose(leg, "painkiller")));
        double death = bodies.Forecast(body, 600).DeathSeconds.Value;
        while (bodies.Vitals(body).Alive)
        {
            bodies.Step();
        }

        Autopsy autopsy = bodies.Autopsy(body);
        Check(autopsy.Cause == DeathCause.BloodLoss && Math.Abs(autopsy.DiedSeconds.Value - death) < 0.01 && bodies.Info.Tick == Math.Round(death * 10));
        Check(autopsy.Findings[0].Wound.PartName.Is("leg_left") && autopsy.Source.Instigator == 7 && autopsy.Failures[2].Faculty == Faculty.Heartbeat);
    }
}
