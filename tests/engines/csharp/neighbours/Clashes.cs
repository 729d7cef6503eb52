// Namespaces inside the export's, which hide those of .NET from the generated file.

namespace Protocol.System
{
    internal static class Movement { }
}

namespace Protocol.Math
{
    internal static class Vectors { }
}

namespace Party.Exception
{
    internal static class Handlers { }
}
