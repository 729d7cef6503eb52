readonly int IReadOnlyCollection<T>.Count => Length;

/// <summary>An array with this value in every element.</summary>
public static ArrayN<T> Filled(T value)
{
    var array = default(ArrayN<T>);
    for (int i = 0; i < array.Length; i++) array[i] = value;
    return array;
}

/// <summary>A copy of exactly as many items as it has elements.</summary>
public static ArrayN<T> From(ReadOnlySpan<T> items)
{
    var array = default(ArrayN<T>);
    if (items.Length != array.Length)
    {
        throw new ArgumentException($"expected {array.Length} items", nameof(items));
    }
    for (int i = 0; i < array.Length; i++) array[i] = items[i];
    return array;
}

/// <summary>Each element in order. Unlike the indexer, this allocates.</summary>
public readonly IEnumerator<T> GetEnumerator()
{
    for (int i = 0; i < Length; i++) yield return this[i];
}

readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
