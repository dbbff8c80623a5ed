using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Woundline;

/// <summary>Runs each public method of each class whose name ends in Tests. No test framework serves both runtimes without packages.</summary>
internal static class Program
{
    internal static void Check(bool holds, object found = null, [CallerLineNumber] int line = 0) =>
        _ = holds ? 0 : throw new InvalidOperationException($"line {line} does not hold: {found}");

    internal static void Refused(Status status, string words, Action call, [CallerLineNumber] int line = 0)
    {
        try
        {
            call();
            Check(false, "nothing was thrown", line);
        }
        catch (WoundlineException error)
        {
            Check(error.Status == status && error.Message.Contains(words), $"{error.Status}: {error.Message}", line);
        }
    }

    internal static World Field()
    {
        var world = new World("terrain = { width = 96, height = 32 }");
        world.Fill(new TileRect(0, 0, 96, 8), "bedrock");
        return world;
    }

    /// <summary>The managed bytes that the second of two runs allocates.</summary>
    internal static long Allocated(Action run)
    {
        run();
        long before = GC.GetAllocatedBytesForCurrentThread();
        run();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static int Main()
    {
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"test {test.Name} ... ok");
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"test {test.Name} ... FAILED\n{error.InnerException}");
                failed++;
            }
        }

        Console.WriteLine($"{tests.Length - failed} passed and {failed} failed on {RuntimeInformation.FrameworkDescription}");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }
}
