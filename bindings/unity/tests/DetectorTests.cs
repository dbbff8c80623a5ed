using System;
using System.Globalization;
using Woundline;
using static Program;

internal static class DetectorTests
{
    public static void EachStartOfFiringIsOneShot()
    {
        using World world = Field();
        (ShotDetector detector, Gun gun, Gun other) = (Detector(world), new Gun(), new Gun());
        string Shots(string firing) => string.Concat(Array.ConvertAll(firing.ToCharArray(), each =>
        {
            gun.Muzzle = each == '-' ? null : new Emitter { On = each == '1' };
            Check(!detector.Poll(other, out _));
            return detector.Poll(gun, out _) ? "x" : ".";
        }));
        Check(Shots("110110-10") == "...x...x.");
        world.NewMap(9, 9);
        Check(Shots("101") == "..x", "a new map forgets all weapons");
        Shots("0");
        detector.Forget(gun);
        Check(Shots("1") == "." && detector.Held == null);
    }

    public static void ADestroyedObjectOnTheWayCountsAsNullAndAClientCanPoll()
    {
        using var client = new Client();
        var flash = new UnityEngine.Shader();
        (var detector, var gun) = (new ShotDetector(client.World, "Damage.isSupported", "pellets"), new Gun { Damage = flash });
        using var world = new World();
        using var server = new Server(world);
        (ClientId id, byte[] packet) = (server.Connect(), new byte[65536]);
        server.Receive(id, packet.AsSpan(0, client.Transmit(packet)));
        server.Admit(server.Update(0)[0].Client);
        server.Update(0.1);
        client.Receive(packet.AsSpan(0, server.Transmit(id, packet)));
        client.Update(0.1);
        UnityEngine.Object.Destroy(flash);
        Check(!detector.Poll(gun, out _));
        gun.Damage = new UnityEngine.Shader();
        Check(detector.Poll(gun, out _) && client.HighlightSeconds() == 0);
    }

    public static void EveryFormOfANumberGivesTheSamePowerInGunInfo()
    {
        using var world = new World("world.bodies = false");
        using var console = new CommandConsole(world) { Detector = Detector(world) };
        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = ",", NumberGroupSeparator = "." } };
        foreach (object damage in new object[] { 30, 30L, (byte)30, 30f, 30.0, 30m, "30.0" })
        {
            console.Detector.Held = new Gun { Damage = damage };
            Check(console.Run("shrapnel_guninfo").ToString() == "the held weapon is Gun, of power 90: structure_damage 30, knockback 5, shots_per_fire 2", damage);
        }

        string all = console.Run("shrapnel_guninfo all").ToString();
        Check(all.Contains("knockBack = 5") && all.Contains("label = two\\nlines") && all.Contains("Muzzle = null"), all);
        console.Detector.Held = new Gun { Damage = "30,5" };
        Refused(Status.Syntax, "`Damage` is `30,5`", () => console.Run("shrapnel_guninfo"));
        Refused(Status.UnknownName, "Gun has no field or property `muzle`; it has Damage", () => new ShotDetector(world, "muzle.isEmitting", "Damage").Poll(new Gun(), out _));
    }

    public static void TheLinkXmlKeepsEachMemberOnThePathsEvenPastANull()
    {
        using World world = Field();
        string xml = Detector(world).LinkXml(new Gun(), new Gun { Muzzle = new Emitter() });
        Check(xml == @"<linker>
  <assembly fullname=""Woundline.Tests"">
    <type fullname=""DetectorTests/Gun"">
      <property name=""muzzleParticle"" />
      <field name=""Damage"" />
      <field name=""pellets"" />
    </type>
    <type fullname=""DetectorTests/Emitter"">
      <property name=""isEmitting"" />
    </type>
    <type fullname=""DetectorTests/Item"">
      <field name=""knockBack"" />
    </type>
  </assembly>
</linker>
" && Detector(world).LinkXml(new Gun()) == xml, xml);
        Refused(Status.UnknownName, "ShotDetector.LinkXml", () => Detector(world).Poll(new Item(), out _));
    }

    public static void PollingAndFiringAllocateNothing()
    {
        using World world = Field();
        (Gun gun, int shots) = (new Gun { Muzzle = new Emitter() }, 0);
        ShotDetector[] detectors = { Detector(world), new ShotDetector(world, "Muzzle.On", "Damage") };
        long bytes = Allocated(() =>
        {
            for (int frame = 0; frame < 500; frame++)
            {
                gun.Muzzle.On = frame % 10 == 5;
                foreach (ShotDetector detector in detectors)
                {
                    shots += detector.Poll(gun, out Weapon weapon) && weapon.Figures.structure_damage == 30 ? 1 : 0;
                }
            }
        });
        Check(bytes == 0 && shots == 200, (bytes, shots));
    }

    private static ShotDetector Detector(World world) => new ShotDetector(world, "muzzleParticle.isEmitting", "Damage", "knockBack", "pellets");

    private sealed class Emitter
    {
        internal bool On;

        private bool isEmitting => On;
    }

    private class Item
    {
        private readonly string label = "two\nlines";
        private readonly float knockBack = 5;
    }

    private sealed class Gun : Item
    {
        internal object Damage = 30;
        internal Emitter Muzzle;
        private readonly int pellets = 2;

        private Emitter muzzleParticle => Muzzle;
    }
}
