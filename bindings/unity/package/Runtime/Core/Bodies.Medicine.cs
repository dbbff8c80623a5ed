#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        private Advice[]? advice;

        /// <summary>Whether these are a client's bodies, and it gets only this one's outward signs.</summary>
        public bool IsOutwardOnly(BodyId body)
        {
            uint outwardOnly;
            Check(Native.wl_bodies_is_outward_only(Pointer, (ulong)body, &outwardOnly));
            return outwardOnly != 0;
        }

        /// <summary>Gives a fluid from the settings, such as "saline", and returns the mL that there was room for.</summary>
        public double Infuse(BodyId body, string fluid, double ml)
        {
            double taken;
            fixed (byte* text = Text(fluid))
            {
                Check(Native.wl_bodies_infuse(Pointer, (ulong)body, text, ml, &taken));
            }

            return taken;
        }

        /// <summary>Sets what warms or cools a body, until it is set again.</summary>
        public void SetExposure(BodyId body, Exposure exposure, float celsius = 0) =>
            Check(Native.wl_bodies_set_exposure(Pointer, (ulong)body, (uint)exposure, celsius));

        /// <summary>What a medic could find out without instruments.</summary>
        public Signs Signs(BodyId body)
        {
            var signs = new WlSigns { size = (uint)sizeof(WlSigns) };
            Check(Native.wl_bodies_signs(Pointer, (ulong)body, &signs));
            return new Signs(signs);
        }

        /// <summary>The treatments that would help a body now, best first. A client has none.</summary>
        public Span<Advice> Advice(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_advice(Pointer, (ulong)body, &array));
            return View(array, ref advice);
        }

        /// <summary>Gives a body what was advised for it.</summary>
        public void Follow(BodyId body, in Advice step)
        {
            switch (step.Kind)
            {
                case CareKind.Treatment:
                    Treat(step.Part, step.Treatment);
                    break;
                case CareKind.Drug:
                    Dose(step.Part, step.Name.ToString());
                    break;
                default:
                    Infuse(body, step.Kind == CareKind.Blood ? "blood" : step.Name.ToString(), step.Ml);
                    break;
            }
        }
    }

    /// <summary>What can be seen, heard and felt of a body.</summary>
    public readonly partial struct Signs
    {
        internal readonly WlSigns Raw;

        internal Signs(WlSigns raw) => Raw = raw;

        /// <summary>The signs that are either there or not.</summary>
        public SignFlags Flags => (SignFlags)Raw.flags;
    }

    public readonly partial struct Vitals
    {
        /// <summary>Whether it has a condition, or had it when it died.</summary>
        public bool Has(Condition condition) => (ConditionBits >> (int)condition & 1) != 0;
    }

    /// <summary>A treatment that would help.</summary>
    public readonly struct Advice
    {
        internal readonly WlAdvice Raw;

        internal Advice(WlAdvice raw) => Raw = raw;

        /// <summary>The part, which is the root if it is for the whole body.</summary>
        public PartId Part => (PartId)Raw.part;

        /// <summary>Which of the other properties say what to give.</summary>
        public CareKind Kind => (CareKind)Raw.kind;

        /// <summary>The treatment, if that is its kind.</summary>
        public Treatment Treatment => (Treatment)Raw.treatment;

        /// <summary>The drug or the fluid.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>How much blood or fluid.</summary>
        public double Ml => Raw.ml;

        /// <summary>From 0 to 1. Above 0.8 the body has minutes to live, and below 0.3 the treatment can wait.</summary>
        public float Urgency => Raw.urgency;
    }
}
