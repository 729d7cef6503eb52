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

        /// <summary>
        /// Allows a few tries: the first call may set up the thread and the constants, and the
        /// runtime's count can jump when it collects garbage or compiles a method again.
        /// </summary>
        public static void AllocatesNothing(Action action, string what)
        {
            for (int tries = 0; tries < 4; tries++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                action();
                if (GC.GetAllocatedBytesForCurrentThread() == before) return;
            }
            That(false, $"{what} never allocates");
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
