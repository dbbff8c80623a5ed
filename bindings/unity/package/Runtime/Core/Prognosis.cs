#nullable enable
using System.Collections.Generic;

namespace Woundline
{
    /// <summary>Care that a forecast gives first.</summary>
    public readonly struct Care
    {
        internal readonly WlCare Figures;
        internal readonly string? DrugName;

        private Care(PartId part, CareKind kind, Treatment treatment = default, double ml = 0, string? drug = null) =>
            (Figures, DrugName) = (new WlCare { part = (ulong)part, kind = (uint)kind, treatment = (uint)treatment, blood_ml = ml }, drug);

        /// <summary>A treatment of a part.</summary>
        public static Care Treat(PartId part, Treatment treatment) => new Care(part, CareKind.Treatment, treatment);

        /// <summary>Blood for the part's body.</summary>
        public static Care Transfuse(PartId part, double ml) => new Care(part, CareKind.Blood, ml: ml);

        /// <summary>A fluid, such as "saline", for the part's body.</summary>
        public static Care Infuse(PartId part, string fluid, double ml) => new Care(part, CareKind.Fluid, ml: ml, drug: fluid);

        /// <summary>One dose of a drug for the part's body.</summary>
        public static Care Dose(PartId part, string drug) => new Care(part, CareKind.Drug, drug: drug);
    }

    /// <summary>The chain from wounds and lost blood to what failed.</summary>
    public sealed class Autopsy
    {
        private readonly WlAutopsy raw;

        internal Autopsy(WlAutopsy raw, Finding[] findings, Failure[] failures) => (this.raw, Findings, Failures) = (raw, findings, failures);

        /// <summary>What it died of, unless it lives.</summary>
        public DeathCause Cause => raw.cause;

        /// <summary>The simulated time at which it died, or null if it lives.</summary>
        public double? DiedSeconds => raw.died_s < 0 ? (double?)null : raw.died_s;

        /// <summary>The lost blood that no finding accounts for.</summary>
        public double OtherLostMl => raw.other_lost_ml;

        /// <summary>The source that is most to blame.</summary>
        public Source Source => new Source(raw.source);

        /// <summary>Its wounds, the largest share first.</summary>
        public IReadOnlyList<Finding> Findings { get; }

        /// <summary>What it lost and did not regain, in order.</summary>
        public IReadOnlyList<Failure> Failures { get; }
    }

    /// <summary>One wound's share of a death.</summary>
    public readonly struct Finding
    {
        internal unsafe Finding(WlFinding raw) => (Wound, Share, Present) = (new Wound(*raw.wound), raw.share, raw.present != 0);

        /// <summary>The wound.</summary>
        public Wound Wound { get; }

        /// <summary>From 0 to 1.</summary>
        public double Share { get; }

        /// <summary>False if it has healed, or has left with its part.</summary>
        public bool Present { get; }
    }

    /// <summary>A faculty that a body lost and did not regain.</summary>
    public readonly struct Failure
    {
        internal readonly WlFailure Raw;

        internal Failure(WlFailure raw) => Raw = raw;

        /// <summary>The simulated time at which it was lost.</summary>
        public double AtSeconds => Raw.at_s;

        /// <summary>What was lost.</summary>
        public Faculty Faculty => (Faculty)Raw.faculty;
    }
}
