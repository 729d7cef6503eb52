// @needs ToSize
// Refusing what C# can hold and the Rust type cannot.
internal ref partial struct WireCursor
{
    public static WireCursor Checker(string root, FlagpackOptions? options)
    {
        // This limit only stops a value that holds itself. The writer has the real one.
        int maxDepth = (options ?? FlagpackOptions.Default).MaxDepth;
        return new WireCursor(root, Wire.ToSize(maxDepth + 100L));
    }

    // @helper AdmitObject: Error
    public readonly void AdmitObject(object? value)
    {
        if (value is null) throw Error(FlagpackErrorKind.Invalid, "it is null, but not optional");
    }

    // @helper AdmitText: Error, AdmitObject
    public readonly void AdmitText(string text)
    {
        AdmitObject(text);
        for (int i = 0; i < text.Length; i++)
        {
            if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++))
            {
                throw Error(FlagpackErrorKind.BadUtf8, "it has half a surrogate pair");
            }
        }
    }

    // @helper AdmitArray: Error, AdmitObject
    public readonly void AdmitArray(Array items, int length)
    {
        AdmitObject(items);
        if (items.Length == length) return;
        string reason = $"expected {length} elements, found {items.Length}";
        throw Error(FlagpackErrorKind.BadLength, reason);
    }
}
