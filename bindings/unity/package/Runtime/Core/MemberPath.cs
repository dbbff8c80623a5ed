#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;

namespace Woundline
{
    /// <summary>
    /// Reads a number at the end of a path such as <c>muzzleParticle.isEmitting</c>, through fields and properties of
    /// any visibility. Reflection would box each value, and IL2CPP can generate no code, so properties are read
    /// through delegates and fields at their offsets. Only a struct on the way, or a rare type of number, is boxed.
    /// </summary>
    internal sealed class MemberPath
    {
        internal const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly string path;
        private readonly Step[] steps;

        internal MemberPath(string path)
        {
            this.path = path;
            steps = path.Split('.').Select(name => new Step(name.Trim())).ToArray();
        }

        /// <summary>Reads the number, with true as 1. It returns null if any member on the path is null.</summary>
        internal double? Read(object root)
        {
            object? target = root.Equals(null) ? null : root;
            for (int index = 0; index < steps.Length - 1 && target != null; index++)
            {
                target = steps[index].On(target, path).Reference();

                // This is how Unity's objects say that they have been destroyed.
                target = target?.Equals(null) == false ? target : null;
            }

            return target == null ? null : steps[steps.Length - 1].On(target, path).Number(path);
        }

        /// <summary>The members on the path. Past one that is null now, it goes by their declared types.</summary>
        internal IEnumerable<MemberInfo> Members(object root)
        {
            (object? target, Type type) = (root, root.GetType());
            for (int index = 0; index < steps.Length; index++)
            {
                MemberInfo member = Find(type, steps[index].Name, path);
                yield return member;
                target = index == steps.Length - 1 || target == null || target.Equals(null) ? null : steps[index].On(target, path).Reference();
                type = target?.GetType() ?? TypeOf(member);
            }
        }

        internal static IEnumerable<Type> Lineage(Type type)
        {
            for (Type? each = type; each != null && each != typeof(object); each = each.BaseType)
            {
                yield return each;
            }
        }

        private static Type TypeOf(MemberInfo member) => (member as FieldInfo)?.FieldType ?? ((PropertyInfo)member).PropertyType;

        private static MemberInfo Find(Type type, string name, string path)
        {
            MemberInfo[] all = Lineage(type)
                .SelectMany(each => each.GetFields(Declared).Concat<MemberInfo>(each.GetProperties(Declared).Where(property => property.CanRead && property.GetIndexParameters().Length == 0)))
                .ToArray();
            return all.FirstOrDefault(each => each.Name == name) ?? throw new WoundlineException(
                Status.UnknownName,
                $"`{path}`: {type.Name} has no field or property `{name}`; it has {string.Join(", ", all.Select(each => each.Name).Where(each => each[0] != '<').Take(40))}. "
                + "If a build has stripped it, keep it with ShotDetector.LinkXml");
        }

        private sealed class Step
        {
            internal readonly string Name;
            private object? target;
            private MemberInfo? member;
            private Delegate? getter;
            private int offset = -1;
            private TypeCode code;

            internal Step(string name) => Name = name;

            internal Step On(object next, string path)
            {
                if (!ReferenceEquals(next, target))
                {
                    if (next.GetType() != target?.GetType())
                    {
                        Prepare(next.GetType(), path);
                    }

                    (target, getter) = (next, Bind(next));
                }

                return this;
            }

            internal object? Reference() => getter switch
            {
                Func<object?> get => get(),
                _ => member is FieldInfo field ? field.GetValue(target) : ((PropertyInfo)member!).GetValue(target),
            };

            internal unsafe double? Number(string path)
            {
                if (offset >= 0)
                {
                    fixed (byte* start = &new Overlay { Object = target }.Bytes!.First)
                    {
                        void* at = start + offset;
                        return code switch { TypeCode.Boolean => *(byte*)at, TypeCode.Int32 => *(int*)at, TypeCode.Single => *(float*)at, _ => *(double*)at };
                    }
                }

                return getter switch
                {
                    Func<bool> get => get() ? 1 : 0,
                    Func<int> get => get(),
                    Func<float> get => get(),
                    Func<double> get => get(),
                    _ => Unbox(Reference(), path),
                };
            }

            private static double? Unbox(object? value, string path) => value switch
            {
                null => (double?)null,
                string text when double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) => number,
                IConvertible number when number.GetTypeCode() is TypeCode.Boolean or (>= TypeCode.SByte and <= TypeCode.Decimal) => number.ToDouble(CultureInfo.InvariantCulture),
                _ => throw new WoundlineException(Status.Syntax, $"`{path}` is `{value}`, which is neither a number with a decimal point, nor true or false"),
            };

            private void Prepare(Type type, string path)
            {
                member = Find(type, Name, path);
                Type kind = TypeOf(member);
                code = kind.IsPrimitive ? Type.GetTypeCode(kind) : TypeCode.Object;
                offset = member is FieldInfo field ? OffsetOf(field, type) : -1;
            }

            private Delegate? Bind(object next)
            {
                if (!(member is PropertyInfo property) || next.GetType().IsValueType)
                {
                    return null;
                }

                Type? kind = code switch
                {
                    TypeCode.Boolean => typeof(Func<bool>),
                    TypeCode.Int32 => typeof(Func<int>),
                    TypeCode.Single => typeof(Func<float>),
                    TypeCode.Double => typeof(Func<double>),
                    _ => property.PropertyType.IsValueType ? null : typeof(Func<object>),
                };
                return kind == null ? null : Delegate.CreateDelegate(kind, next, property.GetMethod!, false);
            }

            /// <summary>Finds a field's offset by setting its first byte in a zeroed instance, and searching for that byte.</summary>
            private unsafe int OffsetOf(FieldInfo field, Type type)
            {
                object? mark = code switch { TypeCode.Boolean => true, TypeCode.Int32 => 1, TypeCode.Single => float.Epsilon, TypeCode.Double => (object)double.Epsilon, _ => null };
                if (mark == null || type.IsValueType || type == typeof(string) || !BitConverter.IsLittleEndian)
                {
                    return -1;
                }

                object probe = FormatterServices.GetUninitializedObject(type);
#pragma warning disable CA1816 // Its constructor never ran, so its finaliser must not.
                GC.SuppressFinalize(probe);
#pragma warning restore CA1816
                field.SetValue(probe, mark);
                if (!mark.Equals(field.GetValue(probe)) || Convert.ToDouble(field.GetValue(probe), CultureInfo.InvariantCulture) == 0)
                {
                    return -1;
                }

                fixed (byte* start = &new Overlay { Object = probe }.Bytes!.First)
                {
                    int found = 0;
                    while (start[found] == 0)
                    {
                        found++;
                    }

                    return found;
                }
            }
        }

        /// <summary>Any object, seen as its bytes.</summary>
        [StructLayout(LayoutKind.Explicit)]
        private struct Overlay
        {
            [FieldOffset(0)] internal object? Object;
            [FieldOffset(0)] internal RawObject? Bytes;
        }

        private sealed class RawObject
        {
            internal byte First;
        }
    }
}
