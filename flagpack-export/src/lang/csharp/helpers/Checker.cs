/// <summary>Refuses what C# can hold and the Rust type cannot.</summary>
internal struct Checker
{
    // @needs ToSize
    public Checker(FlagpackOptions? options)
    {
        this = default;
        // This limit only stops a value that holds itself. The writer has the real one.
        MaxDepth = Values.ToSize((options ?? FlagpackOptions.Default).MaxDepth + 100L);
    }

    public int MaxDepth { get; }

    public FlagpackException Error { get; private set; }

    // @helper Fail
    public FlagpackException Fail(FlagpackErrorKind kind, string reason) =>
        Error = new FlagpackException(kind, 0, reason);

    // @helper Refuse: Fail
    private bool Refuse(FlagpackErrorKind kind, string reason)
    {
        Fail(kind, reason);
        return false;
    }

    // @helper CanRecurse: TooDeep, HasStack, Refuse
    /// <summary>Checks the limit and the stack, whose overflow would end the process.</summary>
    public bool CanRecurse(int depth, int needed)
    {
        if (depth < needed) return TooDeep().At("");
        return Values.HasStack(MaxDepth - depth)
            || Refuse(FlagpackErrorKind.DepthLimit, "nested too deeply for this thread's stack");
    }

    // @helper TooDeep: Fail
    public FlagpackException TooDeep() =>
        Fail(FlagpackErrorKind.DepthLimit, "nested too deeply; raise the limit with `MaxDepth`");

    // @helper AdmitObject: Refuse
    public bool AdmitObject(object? value) =>
        value != null || Refuse(FlagpackErrorKind.Invalid, "it is null, but not optional");

    // @helper AdmitText: Refuse, AdmitObject
    public bool AdmitText(string text)
    {
        if (!AdmitObject(text)) return false;
        for (int i = 0; i < text.Length; i++)
        {
            if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++))
            {
                return Refuse(FlagpackErrorKind.BadUtf8, "it has half a surrogate pair");
            }
        }
        return true;
    }

    // @helper AdmitArray: Refuse, AdmitObject
    public bool AdmitArray(Array items, int length)
    {
        if (!AdmitObject(items)) return false;
        if (items.Length == length) return true;
        string reason = $"expected {length} elements, found {items.Length}";
        return Refuse(FlagpackErrorKind.BadLength, reason);
    }
}
