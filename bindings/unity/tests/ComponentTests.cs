using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Woundline;
using Woundline.Unity;
using static Program;

/// <summary>The component's own logic, against a stand-in for the engine.</summary>
internal static class ComponentTests
{
    public static void TheSampleWoundsItsCharacterAndIsDrawnInThreeBatches()
    {
        Reset();
        Mine mine = new GameObject("character").AddComponent<Mine>();
        mine.transform.position = new Vector3(300.5f, -3, 0);
        Message(mine, "Start")();
        WoundlineWorld woundline = StandIn.Alive.OfType<WoundlineWorld>().Single();
        Frames(woundline, 20, Message(mine, "Update"));
        Check(StandIn.Log.Exists(line => line.StartsWith("torso takes", StringComparison.Ordinal)));
        (StandIn.DrawCalls, StandIn.QuadsDrawn) = (0, 0);
        woundline.World.Scatter((300, 30), 20_000, 5);
        Frames(woundline, 1);
        Check(StandIn.DrawCalls == 3 && StandIn.QuadsDrawn > 20_000, StandIn.QuadsDrawn);

        World world = woundline.World;
        Message(woundline, "OnDestroy")();
        Check(world.IsDisposed && !StandIn.Alive.Exists(each => each is MeshRenderer || each is Mesh || each is Material || each is Texture));
    }

    public static void ABodyFollowsItsObjectHearsOnlyItsOwnEventsAndGoesWithIt()
    {
        WoundlineWorld woundline = Reset();
        woundline.Settings = "world.ballistics = false";
        WoundlineBody[] people = { new GameObject("a").AddComponent<WoundlineBody>(), new GameObject("b").AddComponent<WoundlineBody>() };
        Array.ForEach(people, each => each.Spawn(woundline));
        (WoundlineBody guard, int overheard, ulong downedBy, bool tracked) = (people[0], 0, 0, false);
        people[1].Happened += (in WorldEvent happened) => overheard++;
        guard.Happened += (in WorldEvent happened) => tracked |= happened.Path.Contains("brain");
        guard.Downed += (in WorldEvent happened) => downedBy = happened.Source.Instigator;
        (guard.Facing, guard.Posture) = (180, Posture.Crouching);
        guard.transform.position = new Vector3(5, 6, 7);
        Frames(woundline, 1, Message(guard, "Update"));
        Check(guard.Vitals.Feet.X == 5 && guard.Facing == 180 && guard.Posture == Posture.Crouching);

        Track track = guard.Strike("head", "rifle", Aim.Line(new Vector3(0, 1.69f, 1).ToPartFrame(), new Vector3(0, 0, -1).ToPartFrame()), new Attack(7));
        Frames(woundline, 60);
        Check(track.Entry.ToLocalSpace().z > 0 && tracked && downedBy == 7 && overheard == 0, downedBy);

        woundline.World.Bodies.Despawn(people[1].Id);
        Array.ForEach(people, each => Message(each, "OnDestroy")());
        Check(woundline.World.Bodies.All().IsEmpty);
    }

    public static void ShardsAreInTheSortingLayerAndGoWhenTheComponentIsDisabled()
    {
        WoundlineWorld woundline = Reset();
        woundline.transform.position = new Vector3(5, 6, 7);
        woundline.World.Scatter((100, 100), 9, 1);
        MeshRenderer[] Shown() => StandIn.Alive.OfType<MeshRenderer>().Where(each => each.enabled).ToArray();
        Frames(woundline, 1);
        Check(Shown().Length > 0 && Shown().All(each => each.sortingOrder == 100 && each.transform.position is { x: 0, z: 7 }));
        (woundline.SortingLayerName, woundline.SortingOrder) = ("Effects", -3);
        Frames(woundline, 1);
        Check(Shown().All(each => each.sortingLayerID == SortingLayer.NameToID("Effects") && each.sortingOrder == -3));

        StandIn.Log.Clear();
        woundline.SortingLayerName = "Efects";
        Frames(woundline, 3);
        Check(StandIn.Log.Single().Contains("no sorting layer \"Efects\"") && Shown()[0].sortingLayerID == 0);
        Message(woundline, "OnDisable")();
        Check(Shown().Length == 0);
        woundline.World.ClearShards();
        Frames(woundline, 1);
        Check(Shown().Length == 0);
    }

    public static void ASecondPlayWithoutReloadingTheSceneStartsAfresh()
    {
        WoundlineWorld woundline = Reset();
        WoundlineBody body = new GameObject("a").AddComponent<WoundlineBody>();
        body.Spawn(woundline);
        MethodInfo[] onEachPlay = typeof(WoundlineWorld).Assembly.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
            .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))).ToArray();
        for (int play = 0; play < 3; play++)
        {
            woundline.Settings = "world.seed = 5";
            int deaths = 0;
            woundline.Happened += (in WorldEvent happened) => deaths += happened.Kind == EventKind.Died ? 1 : 0;
            body.Downed += (in WorldEvent happened) => deaths += 10;
            Check(body.Vitals.Alive && woundline.World.Info.Tick == 0 && woundline.Run("shrapnel_explode 100,100\nwait 9\nspawn late") == "");
            woundline.World.Bodies.Kill(body.Id);
            StandIn.DrawCalls = 0;
            Frames(woundline, 12, Message(body, "Update"));
            Check(deaths == 11 && StandIn.DrawCalls > 0 && !woundline.TestMaterials().Contains("repaired"), deaths);

            // Unity destroys them in any order.
            Array.ForEach(play == 0 ? new MonoBehaviour[] { woundline, body } : new MonoBehaviour[] { body, woundline }, each => Message(each, "OnDestroy")());
            Check(woundline.World.IsDisposed);
            Array.ForEach(onEachPlay, method => method.Invoke(null, null));
        }
    }

    public static void BrokenMaterialsAreRepairedWithin60Frames()
    {
        WoundlineWorld woundline = Reset();
        woundline.World.Scatter((100, 100), 9, 1);
        Frames(woundline, 1);
        StandIn.Alive.OfType<Material>().ToList().ForEach(UnityEngine.Object.Destroy);
        StandIn.DrawCalls = 0;
        Frames(woundline, 59);
        Check(StandIn.DrawCalls == 0);
        Frames(woundline, 1);
        Check(StandIn.DrawCalls > 0);
        StandIn.Alive.OfType<Material>().First().shader = new Shader { name = "Hidden/InternalErrorShader" };
        Check(woundline.TestMaterials().Contains("material lit: repaired"));
        StandIn.Shaders[0].isSupported = false;
        string status = woundline.Run("shrapnel_status mat");
        Check(status.Contains("material shards: repaired, with Sprites/Default; repairs: 2") && !status.Contains("no renderer"), status);
    }

    public static void AScenarioGoesOnAfterItsWaitsAndKeepsTheOutputBeforeAnError()
    {
        WoundlineWorld woundline = Reset();
        Check(woundline.Run("spawn a classic\nwait 0.5\nexpect a alive = true\nspawn a") == "");
        Frames(woundline, 29);
        StandIn.Log.Clear();
        Frames(woundline, 1);
        Check(StandIn.Log.Single().StartsWith("ok: a alive", StringComparison.Ordinal) && StandIn.Log[0].Contains("line 4"), StandIn.Log[0]);
    }

    public static void AFrameOfTheComponentAllocatesNothing()
    {
        WoundlineWorld woundline = Reset();
        woundline.Run("fill bedrock 0,0 255,7\nspawn a classic 20,8");
        (Action update, Action draw) = (Message(woundline, "Update"), Message(woundline, "LateUpdate"));
        int heard = 0;
        woundline.Happened += (in WorldEvent happened) => heard++;
        long bytes = Allocated(() =>
        {
            woundline.World.Explode("mine", (26, 8.5f));
            for (int frame = 0; frame < 200; frame++)
            {
                update();
                draw();
            }
        });
        Check(bytes == 0 && heard > 20, bytes);
    }

    public static void ASparkIsStretchedAlongItsVelocity()
    {
        using World world = Field();
        world.PlayEffect("sparks", (40, 20));
        world.Advance(2.999 / 60);
        var light = new QuadBatch();
        QuadBatch.Gather(world, false, new QuadBatch(), new QuadBatch(), light);
        Particle spark = world.Particles(ParticlePool.Sparks)[0];
        (float x, float y) = (light.Vertices[1].X - light.Vertices[0].X, light.Vertices[1].Y - light.Vertices[0].Y);
        (float vx, float vy) = (spark.Velocity.X, spark.Velocity.Y);
        float speed = MathF.Sqrt(vx * vx + vy * vy);
        Check(Math.Abs(x * vy - y * vx) < 0.01f && (x * vx + y * vy) / speed > speed * spark.StretchSeconds);
    }

    internal static WoundlineWorld Reset()
    {
        StandIn.Shaders.Clear();
        StandIn.Shaders.AddRange(new[] { new Shader { name = "Woundline/Quads" }, new Shader { name = "Sprites/Default" } });
        WoundlineWorld made = new GameObject("Woundline").AddComponent<WoundlineWorld>();
        StandIn.Alive.Clear();
        return made;
    }

    internal static Action Message(MonoBehaviour script, string name) =>
        (Action)script.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic).CreateDelegate(typeof(Action), script);

    internal static void Frames(WoundlineWorld woundline, int count, Action script = null)
    {
        for (int frame = 0; frame < count; frame++)
        {
            script?.Invoke();
            Message(woundline, "Update")();
            Message(woundline, "LateUpdate")();
            StandIn.Render();
        }
    }
}
