using System;
using System.Collections.Generic;
using Woundline;
using Woundline.Unity;
using static Program;

#pragma warning disable CA1859 // The casts to base types are there to be checked.

/// <summary>
/// Uses every public member of release 1, with its types and the names of its parameters. If this stops compiling,
/// so does somebody's game: mend the package, and never this file.
/// </summary>
internal static class Release1ApiTests
{
    /// <summary>The compiler copies these numbers into a game's own assemblies.</summary>
    public static void EnumsKeepTheirValues()
    {
        Check((long)Air.Oxygen == 0 && (long)Air.Blocked == 1 && (long)Air.Vacuum == 2);
        Check((long)BodyFlags.None == 0 && (long)BodyFlags.Alive == 1 && (long)BodyFlags.Conscious == 2 && (long)BodyFlags.Cpr == 4 &&
            (long)BodyFlags.Physiology == 8);
        Check((long)ClientFlags.None == 0 && (long)ClientFlags.AdoptSettings == 1);
        Check((long)DamageType.Crush == 0 && (long)DamageType.Slash == 1 && (long)DamageType.Puncture == 2 && (long)DamageType.Pressure == 3 &&
            (long)DamageType.Heat == 4 && (long)DamageType.Cold == 5 && (long)DamageType.Shock == 6 && (long)DamageType.Rad == 7 &&
            (long)DamageType.Acid == 8 && (long)DamageType.Toxic == 9 && (long)DamageType.Oxy == 10);
        Check((long)DeathCause.None == 0 && (long)DeathCause.Trauma == 1 && (long)DeathCause.BloodLoss == 2 && (long)DeathCause.HeartFailure == 3 &&
            (long)DeathCause.Suffocation == 4 && (long)DeathCause.BrainCutOff == 5 && (long)DeathCause.Killed == 6);
        Check((long)EventFlags.None == 0 && (long)EventFlags.Attached == 1 && (long)EventFlags.Broken == 2 && (long)EventFlags.Embeds == 4 &&
            (long)EventFlags.BreaksBone == 8 && (long)EventFlags.Dropped == 16);
        Check((long)EventKind.Unknown == 0 && (long)EventKind.Explosion == 1 && (long)EventKind.Shot == 2 && (long)EventKind.TileDamaged == 3 &&
            (long)EventKind.TerrainChanged == 4 && (long)EventKind.Hit == 5 && (long)EventKind.ArmourLost == 6 && (long)EventKind.WeaponLost == 7 &&
            (long)EventKind.Wounded == 8 && (long)EventKind.WoundOpened == 9 && (long)EventKind.Bleeding == 10 &&
            (long)EventKind.StoppedBleeding == 11 && (long)EventKind.Starving == 12 && (long)EventKind.StoppedStarving == 13 &&
            (long)EventKind.Severed == 14 && (long)EventKind.Destroyed == 15 && (long)EventKind.Despawned == 16 && (long)EventKind.Unconscious == 17
            && (long)EventKind.Conscious == 18 && (long)EventKind.HeartStopped == 19 && (long)EventKind.HeartStarted == 20 &&
            (long)EventKind.BreathingStopped == 21 && (long)EventKind.BreathingStarted == 22 && (long)EventKind.Died == 23 &&
            (long)EventKind.Fault == 24);
        Check((long)ExplosionFlags.None == 0 && (long)ExplosionFlags.NoTileDamage == 1 && (long)ExplosionFlags.NoPressure == 2 &&
            (long)ExplosionFlags.NoShards == 4 && (long)ExplosionFlags.NoEffects == 8);
        Check((long)GeometryKind.None == 0 && (long)GeometryKind.Circle == 1 && (long)GeometryKind.Capsule == 2 && (long)GeometryKind.Box == 3);
        Check((long)Layer.Muscle == 0 && (long)Layer.Bone == 1 && (long)Layer.Circulatory == 2 && (long)Layer.Nerve == 3 && (long)Layer.Organ == 4);
        Check((long)MaterialKind.Empty == 0 && (long)MaterialKind.Liquid == 1 && (long)MaterialKind.Soft == 2 && (long)MaterialKind.Hard == 3 &&
            (long)MaterialKind.Metallic == 4);
        Check((long)NetEventKind.Hello == 0 && (long)NetEventKind.Message == 1 && (long)NetEventKind.Left == 2 && (long)NetEventKind.Joined == 3 &&
            (long)NetEventKind.Resynchronised == 4 && (long)NetEventKind.Answer == 5 && (long)NetEventKind.Refusal == 6);
        Check((long)PartFlags.None == 0 && (long)PartFlags.Organ == 1 && (long)PartFlags.Perfused == 2 && (long)PartFlags.Starving == 4 &&
            (long)PartFlags.Bleeding == 8 && (long)PartFlags.Tourniquet == 16);
        Check((long)ParticlePool.Lit == 0 && (long)ParticlePool.Glowing == 1 && (long)ParticlePool.Sparks == 2);
        Check((long)Role.Player == 0 && (long)Role.Admin == 1);
        Check((long)ServerFlags.None == 0 && (long)ServerFlags.Explicit == 1 && (long)ServerFlags.NoTiles == 2 && (long)ServerFlags.NoEffects == 4 &&
            (long)ServerFlags.NoBodies == 8 && (long)ServerFlags.NoPoses == 16 && (long)ServerFlags.NoCommands == 32);
        Check((long)ShapeFlags.None == 0 && (long)ShapeFlags.Delicate == 1 && (long)ShapeFlags.Treads == 2);
        Check((long)ShotFlags.None == 0 && (long)ShotFlags.AsMetal == 1);
        Check((long)SourceKind.Direct == 0 && (long)SourceKind.Shard == 1 && (long)SourceKind.Blast == 2 && (long)SourceKind.Debris == 3 &&
            (long)SourceKind.Bullet == 4);
        Check((long)Status.Ok == 0 && (long)Status.NullPointer == 1 && (long)Status.BadArgument == 2 && (long)Status.StaleId == 3 &&
            (long)Status.NotFinite == 4 && (long)Status.OutOfRange == 5 && (long)Status.UnknownName == 6 && (long)Status.Syntax == 7 &&
            (long)Status.Limit == 8 && (long)Status.Anatomy == 9 && (long)Status.NotApplicable == 10 && (long)Status.Unavailable == 11 &&
            (long)Status.Corrupt == 12 && (long)Status.Refused == 13 && (long)Status.Panic == 14);
        Check((long)Treatment.Bandage == 0 && (long)Treatment.Tourniquet == 1 && (long)Treatment.Splint == 2 && (long)Treatment.Extract == 3 &&
            (long)Treatment.Suture == 4 && (long)Treatment.Cpr == 5 && (long)Treatment.Restart == 6);
        Check((long)WoundKind.Cut == 0 && (long)WoundKind.Puncture == 1 && (long)WoundKind.Arterial == 2 && (long)WoundKind.Internal == 3 &&
            (long)WoundKind.Burn == 4 && (long)WoundKind.Fracture == 5 && (long)WoundKind.Stump == 6 && (long)WoundKind.Embedded == 7);
    }

    // Attack
    static Attack NewAttack(ulong instigator, ulong tag, uint mask) => new Attack(instigator: instigator, tag: tag, mask: mask);
    static Attack NewAttackByDefault(ulong instigator) => new Attack(instigator);

    // Blame
    static (ulong, double, double) Properties(Blame it) => (it.Instigator, it.Share, it.LostMl);

    // Bodies
    static NativeOwner AsNativeOwner(Bodies it) => it;
    static IDisposable AsIDisposable(Bodies it) => it;
    static Bodies NewBodies(string settings) => new Bodies(settings: settings);
    static Bodies NewBodiesByDefault() => new Bodies();
    static void Advance(Bodies it, double seconds) => it.Advance(seconds: seconds);
    static Span<WorldEvent> TakeEvents(Bodies it) => it.TakeEvents();
    static ulong Hash(Bodies it) => it.Hash();
    static BodyId Spawn(Bodies it, string preset, Vec2 feet, string name, ulong tag) =>
        it.Spawn(preset: preset, feet: feet, name: name, tag: tag);
    static BodyId SpawnByDefault(Bodies it) => it.Spawn();
    static BodyId Spawn(Bodies it, Creature creature, Vec2 feet, string name, ulong tag) =>
        it.Spawn(creature: creature, feet: feet, name: name, tag: tag);
    static BodyId SpawnByDefault(Bodies it, Creature creature) => it.Spawn(creature);
    static void Despawn(Bodies it, BodyId body) => it.Despawn(body: body);
    static void Despawn(Bodies it, PartId part) => it.Despawn(part: part);
    static void Move(Bodies it, BodyId body, Vec2 feet) => it.Move(body: body, feet: feet);
    static void Pose(Bodies it, PartId part, Geometry pose) => it.Pose(part: part, pose: pose);
    static void SetMask(Bodies it, BodyId body, uint mask) => it.SetMask(body: body, mask: mask);
    static void Wear(Bodies it, BodyId body, string armour) => it.Wear(body: body, armour: armour);
    static void Hold(Bodies it, BodyId body, string weapon) => it.Hold(body: body, weapon: weapon);
    static Span<BodyId> All(Bodies it) => it.All();
    static Vitals Vitals(Bodies it, BodyId body) => it.Vitals(body: body);
    static Span<Part> Parts(Bodies it, BodyId body) => it.Parts(body: body);
    static Span<Part> LooseParts(Bodies it) => it.LooseParts();
    static PartId FindPart(Bodies it, BodyId body, string name) => it.FindPart(body: body, name: name);
    static Span<Wound> Wounds(Bodies it, PartId part) => it.Wounds(part: part);
    static Forecast Forecast(Bodies it, BodyId body, double horizonSeconds) => it.Forecast(body: body, horizonSeconds: horizonSeconds);
    static Span<Blame> Blame(Bodies it, BodyId body) => it.Blame(body: body);
    static float Hurt(Bodies it, PartId part, ReadOnlySpan<Harm> harms, Attack attack) => it.Hurt(part: part, harms: harms, attack: attack);
    static float HurtByDefault(Bodies it, PartId part, ReadOnlySpan<Harm> harms) => it.Hurt(part, harms);
    static float Hurt(Bodies it, PartId part, Harm harm, Attack attack) => it.Hurt(part: part, harm: harm, attack: attack);
    static float HurtByDefault(Bodies it, PartId part, Harm harm) => it.Hurt(part, harm);
    static void Heal(Bodies it, PartId part, Harm harm) => it.Heal(part: part, harm: harm);
    static void AddWound(Bodies it, PartId part, WoundKind kind, float size, Attack attack) =>
        it.AddWound(part: part, kind: kind, size: size, attack: attack);
    static void AddWoundByDefault(Bodies it, PartId part, WoundKind kind) => it.AddWound(part, kind);
    static void Sever(Bodies it, PartId part) => it.Sever(part: part);
    static void Attach(Bodies it, PartId part, PartId parent) => it.Attach(part: part, parent: parent);
    static void Destroy(Bodies it, PartId part) => it.Destroy(part: part);
    static void Kill(Bodies it, BodyId body) => it.Kill(body: body);
    static void Treat(Bodies it, PartId part, Treatment treatment) => it.Treat(part: part, treatment: treatment);
    static void UndoTreatment(Bodies it, PartId part, Treatment treatment) => it.UndoTreatment(part: part, treatment: treatment);
    static void Dose(Bodies it, PartId part, string drug) => it.Dose(part: part, drug: drug);
    static double Transfuse(Bodies it, BodyId body, double ml) => it.Transfuse(body: body, ml: ml);
    static void SetAir(Bodies it, BodyId body, Air air, double oxygenPercent) => it.SetAir(body: body, air: air, oxygenPercent: oxygenPercent);
    static void SetAirByDefault(Bodies it, BodyId body, Air air) => it.SetAir(body, air);

    // BodyId
    static IEquatable<BodyId> AsIEquatable(BodyId it) => it;
    static BodyId Properties(BodyId it) => BodyId.None;
    static ulong ExplicitBodyId(BodyId id) => (ulong)id;
    static BodyId ExplicitBodyId(ulong bits) => (BodyId)bits;
    static bool Equality(BodyId a, BodyId b) => a == b;
    static bool Inequality(BodyId a, BodyId b) => a != b;
    static bool Equals(BodyId it, BodyId other) => it.Equals(other: other);

    // Cast
    static (bool, float, Vec2, Vec2, int, int, int) Properties(Cast it) =>
        (it.Hit, it.Fraction, it.Point, it.Normal, it.TileX, it.TileY, it.Material);

    // Client
    static NativeOwner AsNativeOwner(Client it) => it;
    static IDisposable AsIDisposable(Client it) => it;
    static Client NewClient(string settings, ReadOnlySpan<byte> credentials, ClientFlags flags) =>
        new Client(settings: settings, credentials: credentials, flags: flags);
    static Client NewClientByDefault() => new Client();
    static (World, bool) Properties(Client it) => (it.World, it.HasJoined);
    static BodyId Player(Client it) => it.Player();
    static void Receive(Client it, ReadOnlySpan<byte> bytes) => it.Receive(bytes: bytes);
    static Span<NetEvent> Update(Client it, double nowSeconds) => it.Update(nowSeconds: nowSeconds);
    static int Transmit(Client it, Span<byte> buffer) => it.Transmit(buffer: buffer);
    static void Send(Client it, ReadOnlySpan<byte> bytes) => it.Send(bytes: bytes);
    static uint Command(Client it, string line) => it.Command(line: line);
    static double HighlightSeconds(Client it) => it.HighlightSeconds();
    static void SetCursor(Client it, Vec2 point) => it.SetCursor(point: point);
    static void WriteTiles(Client it, TileRect rect, ReadOnlySpan<TerrainTile> tiles) => it.WriteTiles(rect: rect, tiles: tiles);
    static void Leave(Client it, string reason) => it.Leave(reason: reason);

    // ClientId
    static IEquatable<ClientId> AsIEquatable(ClientId it) => it;
    static ClientId Properties(ClientId it) => ClientId.None;
    static ulong ExplicitClientId(ClientId id) => (ulong)id;
    static ClientId ExplicitClientId(ulong bits) => (ClientId)bits;
    static bool Equality(ClientId a, ClientId b) => a == b;
    static bool Inequality(ClientId a, ClientId b) => a != b;
    static bool Equals(ClientId it, ClientId other) => it.Equals(other: other);

    // Colour
    static Colour NewColour(byte r, byte g, byte b, byte a) => new Colour(r: r, g: g, b: b, a: a);
    static (byte, byte, byte, byte) Properties(Colour it) => (it.R, it.G, it.B, it.A);

    // CommandConsole
    static NativeOwner AsNativeOwner(CommandConsole it) => it;
    static IDisposable AsIDisposable(CommandConsole it) => it;
    static CommandConsole NewCommandConsole(World world) => new CommandConsole(world: world);
    static ShotDetector Properties(CommandConsole it) => it.Detector = it.Detector;
    static Reply Run(CommandConsole it, string commands) => it.Run(commands: commands);
    static Reply Resume(CommandConsole it) => it.Resume();
    static void AddFile(CommandConsole it, string path, ReadOnlySpan<byte> file) => it.AddFile(path: path, file: file);
    static byte[] ReadFile(CommandConsole it, string path) => it.ReadFile(path: path);
    static void SetCursor(CommandConsole it, Vec2 point) => it.SetCursor(point: point);
    static void SetPlayer(CommandConsole it, BodyId body) => it.SetPlayer(body: body);
    static void SetRenderer(CommandConsole it, string name) => it.SetRenderer(name: name);
    static double HighlightSeconds(CommandConsole it) => it.HighlightSeconds();

    // Creature
    static NativeOwner AsNativeOwner(Creature it) => it;
    static IDisposable AsIDisposable(Creature it) => it;
    static Creature NewCreature(string name, string toml) => new Creature(name: name, toml: toml);

    // Forecast
    static (double?, double?, DeathCause) Properties(Forecast it) => (it.CollapseSeconds, it.DeathSeconds, it.Cause);

    // Geometry
    static (GeometryKind, Vec2, Vec2, float, float) Properties(Geometry it) => (it.Kind, it.A, it.B, it.Radius, it.Angle);
    static Geometry Circle(Vec2 centre, float radius) => Geometry.Circle(centre: centre, radius: radius);
    static Geometry Capsule(Vec2 from, Vec2 to, float radius) => Geometry.Capsule(from: from, to: to, radius: radius);
    static Geometry Box(Vec2 centre, Vec2 size, float angle) => Geometry.Box(centre: centre, size: size, angle: angle);
    static Geometry BoxByDefault(Vec2 centre, Vec2 size) => Geometry.Box(centre, size);

    // Harm
    static Harm NewHarm(Layer layer, DamageType type, float amount) => new Harm(layer: layer, type: type, amount: amount);

    // Name
    static Name? AsStructName() => default(Name);
    static bool Is(Name it, string text) => it.Is(text: text);

    // NativeOwner
    static IDisposable AsIDisposable(NativeOwner it) => it;
    static bool Properties(NativeOwner it) => it.IsDisposed;
    static void Dispose(NativeOwner it) => it.Dispose();

    // NetEvent
    static Span<byte> Bytes(NetEvent it) => it.Bytes;
    static (NetEventKind, ClientId, uint, string) Properties(NetEvent it) => (it.Kind, it.Client, it.Request, it.Text);

    // Part
    static (PartId, PartId, BodyId, Name, PartFlags, float, float, double, Geometry) Properties(Part it) =>
        (it.Id, it.Parent, it.Body, it.Name, it.Flags, it.Damage, it.DestroyedAt, it.ReserveSeconds, it.Geometry);

    // PartId
    static IEquatable<PartId> AsIEquatable(PartId it) => it;
    static PartId Properties(PartId it) => PartId.None;
    static ulong ExplicitPartId(PartId id) => (ulong)id;
    static PartId ExplicitPartId(ulong bits) => (PartId)bits;
    static bool Equality(PartId a, PartId b) => a == b;
    static bool Inequality(PartId a, PartId b) => a != b;
    static bool Equals(PartId it, PartId other) => it.Equals(other: other);

    // Particle
    static (Vec2, Vec2, float, float, float, Colour) Properties(Particle it) =>
        (it.Position, it.Velocity, it.Size, it.StretchSeconds, it.Rotation, it.Colour);

    // Record
    static (string, string, string) Properties(Record it) => (it.Kind, it.Text, it.Json);

    // Reply
    static (IReadOnlyList<Record>, ulong, bool) Properties(Reply it) => (it.Records, it.WaitTicks, it.Unfinished);

    // Server
    static NativeOwner AsNativeOwner(Server it) => it;
    static IDisposable AsIDisposable(Server it) => it;
    static Server NewServer(World world, ServerFlags flags, int maxClients) => new Server(world: world, flags: flags, maxClients: maxClients);
    static Server NewServerByDefault(World world) => new Server(world);
    static ClientId Connect(Server it) => it.Connect();
    static void Receive(Server it, ClientId client, ReadOnlySpan<byte> bytes) => it.Receive(client: client, bytes: bytes);
    static Span<NetEvent> Update(Server it, double nowSeconds) => it.Update(nowSeconds: nowSeconds);
    static int Transmit(Server it, ClientId client, Span<byte> buffer) => it.Transmit(client: client, buffer: buffer);
    static void Admit(Server it, ClientId client, Role role) => it.Admit(client: client, role: role);
    static void AdmitByDefault(Server it, ClientId client) => it.Admit(client);
    static void Dismiss(Server it, ClientId client, string reason) => it.Dismiss(client: client, reason: reason);
    static void SetPlayer(Server it, ClientId client, BodyId body) => it.SetPlayer(client: client, body: body);
    static void Send(Server it, ClientId client, ReadOnlySpan<byte> bytes) => it.Send(client: client, bytes: bytes);

    // ShapeId
    static IEquatable<ShapeId> AsIEquatable(ShapeId it) => it;
    static ShapeId Properties(ShapeId it) => ShapeId.None;
    static ulong ExplicitShapeId(ShapeId id) => (ulong)id;
    static ShapeId ExplicitShapeId(ulong bits) => (ShapeId)bits;
    static bool Equality(ShapeId a, ShapeId b) => a == b;
    static bool Inequality(ShapeId a, ShapeId b) => a != b;
    static bool Equals(ShapeId it, ShapeId other) => it.Equals(other: other);

    // Shard
    static (Vec2, Vec2, float, float, float, float, int, int) Properties(Shard it) =>
        (it.Position, it.Velocity, it.Size, it.Rotation, it.Heat, it.Opacity, it.Material, it.WeightClass);

    // ShotDetector
    static ShotDetector NewShotDetector(World world, string firing, string structureDamage, string knockback, string shotsPerFire) =>
        new ShotDetector(world: world, firing: firing, structureDamage: structureDamage, knockback: knockback, shotsPerFire: shotsPerFire);
    static ShotDetector NewShotDetectorByDefault(World world, string firing, string structureDamage) => new ShotDetector(world, firing, structureDamage);
    static object Properties(ShotDetector it) => it.Held = it.Held;
    static bool Poll(ShotDetector it, object gun, out Weapon weapon) => it.Poll(gun: gun, weapon: out weapon);
    static void Forget(ShotDetector it, object gun) => it.Forget(gun: gun);

    // Source
    static (SourceKind, ulong, ulong, ulong, uint, Name) Properties(Source it) => (it.Kind, it.Instigator, it.Tag, it.Shard, it.Burst, it.Weapon);

    // TerrainTile
    static TerrainTile NewTerrainTile(int material, int damage) => new TerrainTile(material: material, damage: damage);
    static TerrainTile NewTerrainTileByDefault(int material) => new TerrainTile(material);
    static (int, int) Properties(TerrainTile it) => (it.Material, it.Damage);

    // TileMaterial
    static (Name, MaterialKind, int, Colour) Properties(TileMaterial it) => (it.Name, it.Kind, it.Health, it.Dust);

    // TileRect
    static TileRect NewTileRect(int x, int y, int width, int height) => new TileRect(x: x, y: y, width: width, height: height);
    static (int, int, int, int) Properties(TileRect it) => (it.X, it.Y, it.Width, it.Height);

    // VectorConversions
    static Vec2 ToVec2(UnityEngine.Vector3 vector) => vector.ToVec2();
    static Vec2 ToVec2(UnityEngine.Vector2 vector) => vector.ToVec2();
    static UnityEngine.Vector2 ToVector2(Vec2 vector) => vector.ToVector2();

    // WorldEventListener
    static WorldEventListener MakeWorldEventListener() => (in WorldEvent happened) => { };

    // WoundlineWorld
    static UnityEngine.MonoBehaviour AsMonoBehaviour(WoundlineWorld it) => it;
    static WoundlineWorld NewWoundlineWorld() => new WoundlineWorld();
    static (string, World, CommandConsole) Properties(WoundlineWorld it) => (it.Settings = it.Settings, it.World, it.Console);
    static void Happened(WoundlineWorld it, WorldEventListener listener) => it.Happened += listener;
    static void Show(WoundlineWorld it, Client shown) => it.Show(shown: shown);
    static string Run(WoundlineWorld it, string commands) => it.Run(commands: commands);
    static string TestMaterials(WoundlineWorld it) => it.TestMaterials();

    // Vec2
    static Vec2 NewVec2(float x, float y) => new Vec2(x: x, y: y);
    static (float, float) Properties(Vec2 it) => (it.X, it.Y);
    static Vec2 ImplicitVec2(ValueTuple<float, float> pair) => pair;

    // Vitals
    static (Name, ulong, bool, bool, BodyFlags, DeathCause, Vec2, double, double, double, double, double, double, double, double, float, float,
        float, float) Properties(Vitals it) =>
        (it.Name, it.Tag, it.Alive, it.Conscious, it.Flags, it.Death, it.Feet, it.BloodMl, it.BloodLostMl, it.BleedingMlPerMinute, it.HeartRate,
            it.MeanPressure, it.BreathRate, it.Saturation, it.Pain, it.Damage, it.WalkingSpeed, it.Grip, it.Sight);

    // Weapon
    static Weapon NewWeapon(float structureDamage, float knockback, float shotsPerFire, float muzzleReach) =>
        new Weapon(structureDamage: structureDamage, knockback: knockback, shotsPerFire: shotsPerFire, muzzleReach: muzzleReach);
    static Weapon NewWeaponByDefault(float structureDamage) => new Weapon(structureDamage);
    static Weapon ImplicitWeapon(string preset) => preset;

    // World
    static NativeOwner AsNativeOwner(World it) => it;
    static IDisposable AsIDisposable(World it) => it;
    static World NewWorld(string settings) => new World(settings: settings);
    static World NewWorldByDefault() => new World();
    static (Bodies, WorldInfo) Properties(World it) => (it.Bodies, it.Info);
    static void Explode(World it, string kind, Vec2 origin, Attack attack, ExplosionFlags flags) =>
        it.Explode(kind: kind, origin: origin, attack: attack, flags: flags);
    static void ExplodeByDefault(World it, string kind, Vec2 origin) => it.Explode(kind, origin);
    static void Explode(World it, float range, float tileDamage, Vec2 origin, Attack attack, ExplosionFlags flags) =>
        it.Explode(range: range, tileDamage: tileDamage, origin: origin, attack: attack, flags: flags);
    static void ExplodeByDefault(World it, float range, float tileDamage, Vec2 origin) => it.Explode(range, tileDamage, origin);
    static void Shoot(World it, Weapon weapon, Vec2 origin, Vec2 direction, Attack attack, BodyId shooter, ulong skipGroup, ShotFlags flags) =>
        it.Shoot(weapon: weapon, origin: origin, direction: direction, attack: attack, shooter: shooter, skipGroup: skipGroup, flags: flags);
    static void ShootByDefault(World it, Weapon weapon, Vec2 origin, Vec2 direction) => it.Shoot(weapon, origin, direction);
    static void MuzzleBlast(World it, Weapon weapon, Vec2 origin, Vec2 direction) =>
        it.MuzzleBlast(weapon: weapon, origin: origin, direction: direction);
    static void Impact(World it, Weapon weapon, Vec2 point, Vec2 normal, Vec2 direction, Attack attack, ShotFlags flags) =>
        it.Impact(weapon: weapon, point: point, normal: normal, direction: direction, attack: attack, flags: flags);
    static void ImpactByDefault(World it, Weapon weapon, Vec2 point, Vec2 normal, Vec2 direction) => it.Impact(weapon, point, normal, direction);
    static void Scatter(World it, Vec2 origin, int count, float speed, string material, Attack attack) =>
        it.Scatter(origin: origin, count: count, speed: speed, material: material, attack: attack);
    static void ScatterByDefault(World it, Vec2 origin, int count, float speed) => it.Scatter(origin, count, speed);
    static void ClearShards(World it) => it.ClearShards();
    static void PlayEffect(World it, string effect, Vec2 point, Vec2 direction) =>
        it.PlayEffect(effect: effect, point: point, direction: direction);
    static void PlayEffectByDefault(World it, string effect, Vec2 point) => it.PlayEffect(effect, point);
    static bool PollWeapon(World it, ulong weapon, bool firing) => it.PollWeapon(weapon: weapon, firing: firing);
    static void ForgetWeapon(World it, ulong weapon) => it.ForgetWeapon(weapon: weapon);
    static ShapeId AddShape(World it, Geometry geometry, ulong tag, ulong group, uint mask, ShapeFlags flags) =>
        it.AddShape(geometry: geometry, tag: tag, group: group, mask: mask, flags: flags);
    static ShapeId AddShapeByDefault(World it, Geometry geometry) => it.AddShape(geometry);
    static void MoveShape(World it, ShapeId shape, Geometry geometry) => it.MoveShape(shape: shape, geometry: geometry);
    static void RemoveShape(World it, ShapeId shape) => it.RemoveShape(shape: shape);
    static void SetArmour(World it, ShapeId shape, string armour) => it.SetArmour(shape: shape, armour: armour);
    static Span<WorldEvent> PendingHits(World it) => it.PendingHits();
    static void SetHitDamage(World it, int index, float damage) => it.SetHitDamage(index: index, damage: damage);
    static void DropHit(World it, int index) => it.DropHit(index: index);
    static void SelfTest(int threads) => World.SelfTest(threads: threads);
    static void SelfTestByDefault() => World.SelfTest();
    static void Step(World it) => it.Step();
    static int Advance(World it, double seconds) => it.Advance(seconds: seconds);
    static void BeginStep(World it) => it.BeginStep();
    static Span<WorldEvent> TakeEvents(World it) => it.TakeEvents();
    static Span<Shard> Shards(World it) => it.Shards();
    static Span<Particle> Particles(World it, ParticlePool pool) => it.Particles(pool: pool);
    static ulong Hash(World it) => it.Hash();
    static void SetThreads(World it, int count) => it.SetThreads(count: count);
    static void Retune(World it, string settings) => it.Retune(settings: settings);
    static byte[] Save(World it) => it.Save();
    static void Load(World it, ReadOnlySpan<byte> file) => it.Load(file: file);
    static byte[] SaveBody(World it, BodyId body) => it.SaveBody(body: body);
    static BodyId LoadBody(World it, ReadOnlySpan<byte> file, Vec2 feet) => it.LoadBody(file: file, feet: feet);
    static BodyId LoadBodyByDefault(World it, ReadOnlySpan<byte> file) => it.LoadBody(file);
    static void StartRecording(World it) => it.StartRecording();
    static byte[] FinishRecording(World it) => it.FinishRecording();
    static void NewMap(World it, int width, int height) => it.NewMap(width: width, height: height);
    static void Fill(World it, TileRect rect, string material) => it.Fill(rect: rect, material: material);
    static void WriteTiles(World it, TileRect rect, ReadOnlySpan<TerrainTile> tiles) => it.WriteTiles(rect: rect, tiles: tiles);
    static void ReadTiles(World it, TileRect rect, Span<TerrainTile> tiles) => it.ReadTiles(rect: rect, tiles: tiles);
    static Span<TileMaterial> Materials(World it) => it.Materials();
    static int FindMaterial(World it, string name) => it.FindMaterial(name: name);
    static Vec2 FindPlace(World it, string name) => it.FindPlace(name: name);
    static Cast CastRay(World it, Vec2 from, Vec2 to) => it.CastRay(from: from, to: to);
    static Cast CastBox(World it, Vec2 centre, Vec2 size, Vec2 motion) => it.CastBox(centre: centre, size: size, motion: motion);
    static void SetTemperature(World it, float celsius) => it.SetTemperature(celsius: celsius);
    static void SetWind(World it, Vec2 wind) => it.SetWind(wind: wind);

    // WorldEvent
    static (EventKind, EventFlags, ulong, BodyId, ulong, Name, PartId, Name, ShapeId, ulong, Source, Name, float, int, float, Vec2, Vec2, Vec2,
        Vec2, Vec2, TileRect, DeathCause, WoundKind, int, string) Properties(WorldEvent it) =>
        (it.Kind, it.Flags, it.Tick, it.Body, it.BodyTag, it.BodyName, it.Part, it.PartName, it.Shape, it.ShapeTag, it.Source, it.Name, it.Amount,
            it.Count, it.Heat, it.Point, it.End, it.Normal, it.Direction, it.Impulse, it.Tiles, it.Cause, it.WoundKind, it.Material, it.Message);

    // WorldInfo
    static (ulong, double, double, int, int, Vec2, float, int, int, int, uint) Properties(WorldInfo it) =>
        (it.Tick, it.TickRate, it.TickFraction, it.Width, it.Height, it.Origin, it.TileSize, it.SolidTiles, it.FlyingShards, it.RestingShards,
            it.LostShards);

    // Wound
    static (WoundKind, float, double, double, bool, Name, Source) Properties(Wound it) =>
        (it.Kind, it.Size, it.BleedingMlPerMinute, it.LostMl, it.Dressed, it.StumpOf, it.Source);

    // WoundlineException
    static Exception AsException(WoundlineException it) => it;
    static (Status, Reply) Properties(WoundlineException it) => (it.Status, it.Reply);
}
