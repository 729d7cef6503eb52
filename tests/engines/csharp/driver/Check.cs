using System;

namespace Driver
{
    /// <summary>Assertions.</summary>
    internal static class Check
    {
        public static int CallsWithNoAllocation { get; set; }

        public static void That(bool holds, string what)
        {
            if (!holds) throw new InvalidOperationException($"not so: {what}");
        }

        public static T Throws<T>(Action action)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }
    }
}
