#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        private Name[]? effects;
        private Name[]? doses;
        private WlFinding[]? findings;
        private Failure[]? failures;

        /// <summary>Starts an effect from the settings, such as "burning", or starts it again.</summary>
        public void AddEffect(PartId part, string effect)
        {
            fixed (byte* text = Text(effect))
            {
                Check(Native.wl_bodies_add_effect(Pointer, (ulong)part, text));
            }
        }

        /// <summary>The effects on a part, in the order in which they run. A client is not sent them.</summary>
        public Span<Name> Effects(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_effects(Pointer, (ulong)part, &array));
            return View(array, ref effects);
        }

        /// <summary>The drug of each dose that is still in a body, oldest first. A client is not sent them.</summary>
        public Span<Name> Doses(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_doses(Pointer, (ulong)body, &array));
            return View(array, ref doses);
        }

        /// <summary>Removes every dose of a drug from the part's body.</summary>
        public void UndoDose(PartId part, string drug)
        {
            fixed (byte* text = Text(drug))
            {
                Check(Native.wl_bodies_undo_dose(Pointer, (ulong)part, text));
            }
        }

        /// <summary>Gives a part a bleed that neither follows the pressure nor clots. A rate of 0 ends it.</summary>
        public void SetBleed(PartId part, double mlPerMinute, Attack attack = default) => Check(Native.wl_bodies_set_bleed(Pointer, (ulong)part, mlPerMinute, attack.Raw));

        /// <summary>Sets a heart's beats a minute, and holds them there until it starves or is restarted.</summary>
        public void SetHeartRate(PartId heart, double bpm) => Check(Native.wl_bodies_set_heart_rate(Pointer, (ulong)heart, bpm));

        /// <summary>As <see cref="Forecast"/>, giving the copy this care first. The body itself is untouched.</summary>
        public Forecast ForecastWith(BodyId body, double horizonSeconds, params Care[] care)
        {
            using var pins = new Pins();
            var raw = new WlCare[care.Length];
            for (int index = 0; index < raw.Length; index++)
            {
                raw[index] = care[index].Figures;
                raw[index].drug = pins.Text(Text(care[index].DrugName));
            }

            var forecast = new WlForecast { size = (uint)sizeof(WlForecast) };
            fixed (WlCare* first = raw)
            {
                Check(Native.wl_bodies_forecast_with(Pointer, (ulong)body, first, (nuint)raw.Length, horizonSeconds, &forecast));
            }

            return new Forecast(forecast);
        }

        /// <summary>Examines a body, dead or living, as a new object. <see cref="Blame"/> has its attackers, and <see cref="Tracks"/> its tracks.</summary>
        public Autopsy Autopsy(BodyId body)
        {
            var raw = new WlAutopsy { size = (uint)sizeof(WlAutopsy) };
            Check(Native.wl_bodies_autopsy(Pointer, (ulong)body, &raw));
            Finding[] copies = Array.ConvertAll(View(raw.findings, ref findings).ToArray(), each => new Finding(each));
            var autopsy = new Autopsy(raw, copies, View(raw.failures, ref failures).ToArray());
            GC.KeepAlive(this);
            return autopsy;
        }
    }
}
