"""Names that .NET has and that may not be declared here, so that they are refused as unsupported and not as unknown."""

_INSIDE_SYSTEM = """
    Buffers Buffers.Binary CodeDom CodeDom.Compiler Collections.Concurrent Collections.Immutable
    Collections.ObjectModel Collections.Specialized ComponentModel Data Diagnostics.CodeAnalysis Diagnostics.Contracts
    Drawing Globalization IO IO.Compression Linq Linq.Expressions Net Net.Http Net.Sockets Numerics Reflection Runtime
    Runtime.InteropServices Runtime.Serialization Security Security.Cryptography Text.RegularExpressions Threading
    Threading.Tasks Timers Xml Xml.Linq Xml.Serialization
"""
NAMESPACES = {"JetBrains", "JetBrains.Annotations", *(f"System.{each}" for each in _INSIDE_SYSTEM.split())}

_TYPES = """
    AggregateException AppDomain ArrayList ArrayPool ArraySegment ArrayTypeMismatchException BigInteger BinaryReader
    BinaryWriter BitArray Buffer CancellationToken CancellationTokenSource Collection ConcurrentBag ConcurrentDictionary
    ConcurrentQueue Converter CultureInfo DateTime DateTimeOffset DayOfWeek Debugger DebuggerDisplay DebuggerTypeProxy
    Directory DirectoryInfo DllImport Dns Encoding Environment EventArgs EventHandler FieldOffset File FileInfo FileMode
    FileNotFoundException FileStream FormattableString GC GCHandle Guid Hashtable HttpClient IAsyncResult ICloneable
    IConvertible IDictionary IOException IPAddress IPEndPoint IReadOnlyDictionary ISet Index IntPtr Interlocked
    LayoutKind Lazy LinkedList LinkedListNode Marshal MarshalAs Match Memory MemoryStream Monitor Mutex NotNull
    NumberStyles OperationCanceledException Parallel Path Process Pure Range ReadOnlyCollection ReadOnlyMemory
    ReadOnlySpan Regex SortedDictionary SortedList SortedSet Span StackTrace Stopwatch Stream StreamReader StreamWriter
    StringComparer StringReader StringWriter StructLayout SuppressMessage TextReader TextWriter Thread ThreadPool
    ThreadStatic TimeSpan Timer Tuple TypeInitializationException UIntPtr UnmanagedFunctionPointer UnmanagedType Uri
    UsedImplicitly ValueTuple Version Volatile WeakReference InternalsVisibleTo CallerMemberName
    Conditional MissingMemberException
"""
TYPES = frozenset(_TYPES.split())

_MEMBERS = {
    "Array": "AsReadOnly AsSpan ConstrainedCopy CreateInstance GetEnumerator GetLongLength GetValue SetValue",
    "BitConverter": "GetBytes IsLittleEndian ToInt16 ToInt32 ToInt64 ToSingle ToDouble ToUInt16 ToUInt32 ToUInt64",
    "Char": "ConvertFromUtf32 GetUnicodeCategory IsControl IsSeparator IsSurrogate IsSymbol Parse TryParse",
    "Console": "BackgroundColor Beep Clear Error ForegroundColor In Out Read ReadKey ReadLine ResetColor Title",
    "Convert": "ChangeType FromBase64String ToBase64String ToDateTime ToDecimal",
    "Decimal": "Ceiling Compare Floor GetBits Parse Round Truncate TryParse MaxValue MinValue",
    "Delegate": "DynamicInvoke GetInvocationList Method Target",
    "Dictionary": "Comparer EnsureCapacity GetEnumerator TrimExcess",
    "Enum": "Format GetUnderlyingType ToObject",
    "Exception": "Data GetBaseException HResult HelpLink Source TargetSite",
    "HashCode": "Add ToHashCode",
    "HashSet": "CopyTo IsProperSubsetOf IsProperSupersetOf SymmetricExceptWith TrimExcess TryGetValue",
    "List": "AsReadOnly FindLastIndex TrimExcess",
    "Math": "Acosh Asinh Atanh BigMul DivRem IEEERemainder",
    "MathF": "Acosh Asinh Atanh IEEERemainder",
    "Object": "Finalize",
    "Queue": "CopyTo TrimExcess",
    "Random": "NextBytes",
    "Stack": "CopyTo TrimExcess",
    "String": "AsSpan Clone Copy CopyTo GetEnumerator Intern LastIndexOfAny Normalize",
    "StringBuilder": "AppendJoin Capacity CopyTo EnsureCapacity",
}


def members_of(type: str) -> list[str]:
    """Members of a declared type that are left out here."""
    return _MEMBERS.get(type, "").split()
