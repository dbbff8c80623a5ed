#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        private WlTrackInfo[]? tracks;
        private Solid[]? solids;

        /// <summary>
        /// Lands a blow on a part or an organ: "my attack hit this". It goes through armour, tissue, bones and organs, and on
        /// through any other part in its line. It needs neither a world nor ballistics.
        /// </summary>
        public Track Strike(PartId part, Blow blow, Aim aim = default, Attack attack = default) => Follow(part, blow, aim, attack, true);

        /// <summary>The track that <see cref="Strike"/> would make if it were called now. It changes nothing.</summary>
        public Track Trace(PartId part, Blow blow, Aim aim = default) => Follow(part, blow, aim, default, false);

        /// <summary>As <see cref="Strike"/>, along a line in the world's plane, such as <see cref="World.CastShapes"/> gives. It needs a world.</summary>
        public Track StrikeAt(PartId part, Blow blow, Vec2 point, Vec2 direction, Attack attack = default)
        {
            var track = new WlTrack { size = (uint)sizeof(WlTrack) };
            fixed (byte* preset = Text(blow.Preset), weapon = Text(blow.WeaponName, 1))
            {
                WlBlow rawBlow = Describe(blow, preset, weapon, attack);
                Check(Native.wl_bodies_strike_at(Pointer, (ulong)part, &rawBlow, point.Raw, direction.Raw, &track));
            }

            return new Track(track);
        }

        /// <summary>The tracks that a body remembers, oldest first, as new objects. It keeps the 16 that left the most energy in it.</summary>
        public TrackInfo[] Tracks(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_tracks(Pointer, (ulong)body, &array));
            TrackInfo[] copies = Array.ConvertAll(View(array, ref tracks).ToArray(), raw => new TrackInfo(raw));
            GC.KeepAlive(this);
            return copies;
        }

        /// <summary>The shapes of the parts, organs and structures of a body's creature, each part before what is in it.</summary>
        public Span<Solid> Solids(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_solids(Pointer, (ulong)body, &array));
            return View(array, ref solids);
        }

        /// <summary>As <see cref="Sever"/>. Whoever takes a head or a heart has the kill.</summary>
        public void SeverBy(PartId part, Attack attack) => Check(Native.wl_bodies_sever_by(Pointer, (ulong)part, attack.Raw));

        /// <summary>As <see cref="Destroy"/>, naming who is to blame.</summary>
        public void DestroyBy(PartId part, Attack attack) => Check(Native.wl_bodies_destroy_by(Pointer, (ulong)part, attack.Raw));

        /// <summary>As <see cref="Kill"/>. The attacker has all the blame.</summary>
        public void KillBy(BodyId body, Attack attack) => Check(Native.wl_bodies_kill_by(Pointer, (ulong)body, attack.Raw));

        /// <summary>As <see cref="SetAir"/>. The attacker has the blame if the body suffocates.</summary>
        public void SetAirBy(BodyId body, Air air, Attack attack, double oxygenPercent = 21) => Check(Native.wl_bodies_set_air_by(Pointer, (ulong)body, (uint)air, oxygenPercent, attack.Raw));

        /// <summary>As <see cref="Dose"/>. The attacker has the blame if the dose stops the body's breath or heart, and no wound explains that.</summary>
        public void DoseBy(PartId part, string drug, Attack attack)
        {
            fixed (byte* text = Text(drug))
            {
                Check(Native.wl_bodies_dose_by(Pointer, (ulong)part, text, attack.Raw));
            }
        }

        /// <summary>Starts an effect from the settings, such as "burning", or starts it again. The wounds that it makes are the attacker's.</summary>
        public void AddEffectBy(PartId part, string effect, Attack attack)
        {
            fixed (byte* text = Text(effect))
            {
                Check(Native.wl_bodies_add_effect_by(Pointer, (ulong)part, text, attack.Raw));
            }
        }

        /// <summary>Ends an effect, and says whether the part had it.</summary>
        public bool RemoveEffect(PartId part, string effect)
        {
            uint found;
            fixed (byte* text = Text(effect))
            {
                Check(Native.wl_bodies_remove_effect(Pointer, (ulong)part, text, &found));
            }

            return found != 0;
        }

        private static WlBlow Describe(Blow blow, byte* preset, byte* weapon, Attack attack)
        {
            WlBlow raw = blow.Figures;
            (raw.size, raw.attack) = ((uint)sizeof(WlBlow), attack.Raw);
            raw.preset = preset;
            raw.weapon = weapon;
            return raw;
        }

        private Track Follow(PartId part, Blow blow, Aim aim, Attack attack, bool lands)
        {
            var track = new WlTrack { size = (uint)sizeof(WlTrack) };
            fixed (byte* preset = Text(blow.Preset), weapon = Text(blow.WeaponName, 1), structure = Text(aim.Structure, 2))
            {
                WlBlow rawBlow = Describe(blow, preset, weapon, attack);
                WlAim rawAim = aim.Figures;
                rawAim.size = (uint)sizeof(WlAim);
                rawAim.structure = structure;
                Check(lands
                    ? Native.wl_bodies_strike(Pointer, (ulong)part, &rawBlow, &rawAim, &track)
                    : Native.wl_bodies_trace(Pointer, (ulong)part, &rawBlow, &rawAim, &track));
            }

            return new Track(track);
        }
    }
}
