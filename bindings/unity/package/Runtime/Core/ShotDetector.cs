#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Security;
using System.Text;
using System.Threading;

namespace Woundline
{
    /// <summary>
    /// For a mod that cannot hook a gun's code: it watches the host's weapon objects by reflection. Each path is
    /// of fields and properties, public or not, and may end in a number of any type, boxed or as text.
    /// </summary>
    public sealed class ShotDetector
    {
        /// <summary>A weapon that has not been polled for this many ticks is forgotten when a new one comes.</summary>
        private const ulong Patience = 600;

        private static long detectors;

        private readonly World world;
        private readonly string?[] paths;
        private readonly Dictionary<object, Watched> watched = new Dictionary<object, Watched>(new Identity());

        /// <summary>Starts far above any number that a game would give its own polled weapons, so that they never clash.</summary>
        private ulong latest = (1UL << 63) | (ulong)Interlocked.Increment(ref detectors) << 32;

        /// <summary>Where a path is missing or leads to null, the knockback is 0 and the pellet count is 1.</summary>
        public ShotDetector(World world, string firing, string structureDamage, string? knockback = null, string? shotsPerFire = null)
        {
            this.world = world;
            paths = new[] { firing ?? throw new ArgumentNullException(nameof(firing)), structureDamage, knockback, shotsPerFire };
        }

        /// <summary>The weapon that <c>shrapnel_guninfo</c> describes. It is set to each weapon that fires.</summary>
        public object? Held { get; set; }

        /// <summary>
        /// Call it each frame for each weapon. It is true once each time that one starts to fire; a weapon that is
        /// first seen firing has not fired. Then shoot, or show the muzzle blast.
        /// </summary>
        public bool Poll(object gun, out Weapon weapon)
        {
            Watched entry = Watch(gun);
            bool fired = world.PollWeapon(entry.Number, (entry.Paths[0]!.Read(gun) ?? 0) != 0);
            weapon = fired ? entry.Figures(gun) : default;
            Held = fired ? gun : Held;
            return fired;
        }

        /// <summary>Lets go of a weapon that is gone.</summary>
        public void Forget(object gun)
        {
            if (watched.Remove(gun, out Watched? entry))
            {
                world.ForgetWeapon(entry.Number);
            }

            Held = ReferenceEquals(Held, gun) ? null : Held;
        }

        /// <summary>
        /// The text of a <c>link.xml</c> that keeps IL2CPP from stripping what the paths read on such weapons. Call it in the editor
        /// with one weapon of each class, and save the text under <c>Assets</c>, since Unity ignores that file in a package.
        /// </summary>
        public string LinkXml(params object[] guns)
        {
            IEnumerable<MemberInfo> members = guns.SelectMany(gun => paths.OfType<string>().SelectMany(path => new MemberPath(path).Members(gun)));
            var xml = new StringBuilder("<linker>\n");
            foreach (IGrouping<Assembly, MemberInfo> assembly in members.GroupBy(member => member.DeclaringType!.Assembly))
            {
                xml.Append("  <assembly fullname=\"").Append(SecurityElement.Escape(assembly.Key.GetName().Name)).Append("\">\n");
                foreach (IGrouping<string, MemberInfo> type in assembly.GroupBy(member => LinkerName(member.DeclaringType!)))
                {
                    xml.Append("    <type fullname=\"").Append(type.Key).Append("\">\n");
                    xml.Append(string.Concat(type.Select(member => $"      <{(member is FieldInfo ? "field" : "property")} name=\"{SecurityElement.Escape(member.Name)}\" />\n").Distinct()));
                    xml.Append("    </type>\n");
                }

                xml.Append("  </assembly>\n");
            }

            return xml.Append("</linker>\n").ToString();
        }

        /// <summary>Only fields are listed, since reading a property can do anything.</summary>
        internal (string Label, Weapon Weapon, List<(string Name, string Value)> Fields)? Describe()
        {
            if (!(Held is { } gun))
            {
                return null;
            }

            IEnumerable<FieldInfo> fields = MemberPath.Lineage(gun.GetType()).SelectMany(type => type.GetFields(MemberPath.Declared));
            return (gun.GetType().Name, Watch(gun).Figures(gun), fields.Select(field => (field.Name, Show(field.GetValue(gun)))).ToList());
        }

        private static string LinkerName(Type type) => SecurityElement.Escape((type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName!.Replace('+', '/'));

        private static string Show(object? value) => value switch
        {
            null => "null",
            IConvertible plain => plain.ToString(CultureInfo.InvariantCulture),
            _ => value.GetType().Name,
        };

        private Watched Watch(object gun)
        {
            ulong tick = world.Info.Tick;
            if (!watched.TryGetValue(gun, out Watched? entry))
            {
                ForgetThoseLastSeenBefore(tick - Math.Min(tick, Patience));
                watched.Add(gun, entry = new Watched(++latest, paths));
            }

            entry.Seen = tick;
            return entry;
        }

        private void ForgetThoseLastSeenBefore(ulong tick) =>
            watched.Where(each => each.Value.Seen < tick && !ReferenceEquals(each.Key, Held)).ToList().ForEach(each => Forget(each.Key));

        private sealed class Watched
        {
            internal readonly ulong Number;
            internal readonly MemberPath?[] Paths;
            internal ulong Seen;

            internal Watched(ulong number, string?[] paths) => (Number, Paths) = (number, Array.ConvertAll(paths, path => path == null ? null : new MemberPath(path)));

            internal Weapon Figures(object gun) => new Weapon((float)(Paths[1]?.Read(gun) ?? 0), (float)(Paths[2]?.Read(gun) ?? 0), (float)(Paths[3]?.Read(gun) ?? 1));
        }

        /// <summary>A host's objects may have an equality of their own, as Unity's do.</summary>
        private sealed class Identity : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object? a, object? b) => ReferenceEquals(a, b);

            int IEqualityComparer<object>.GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }
    }
}
