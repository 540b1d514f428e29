"""Names that .NET has and that may not be declared here, so that they are refused as unsupported and not as unknown.

The members and overloads were listed by reflection in .NET 10, and kept if .NET Standard, which Unity uses, names them.
"""

_INSIDE_SYSTEM = """
    Buffers Buffers.Binary CodeDom CodeDom.Compiler Collections.Concurrent Collections.Immutable
    Collections.ObjectModel Collections.Specialized ComponentModel Data Diagnostics.CodeAnalysis Diagnostics.Contracts
    Drawing Globalization IO IO.Compression Linq Linq.Expressions Net Net.Http Net.Sockets Numerics Reflection Runtime
    Runtime.InteropServices Runtime.Serialization Security Security.Cryptography Text.RegularExpressions Threading
    Threading.Tasks Timers Xml Xml.Linq Xml.Serialization
"""
NAMESPACES = {"JetBrains", "JetBrains.Annotations", *(f"System.{each}" for each in _INSIDE_SYSTEM.split())}

_TYPES = """
    ASCIIEncoding AccessViolationException Activator AggregateException AppContext AppDomain AppDomainUnloadedException
    ApplicationId ArrayList ArrayPool ArraySegment ArrayTypeMismatchException Ascii AssemblyLoadEventArgs
    AssemblyLoadEventHandler AsyncCallback BadImageFormatException Base64FormattingOptions BigInteger BinaryReader
    BinaryWriter BitArray Buffer CLSCompliant CallerMemberName CancellationToken CancellationTokenSource
    CannotUnloadAppDomainException CharEnumerator Collection ConcurrentBag ConcurrentDictionary ConcurrentQueue
    Conditional ConsoleCancelEventArgs ConsoleCancelEventHandler ConsoleColor ConsoleKey ConsoleKeyInfo ConsoleModifiers
    ConsoleSpecialKey ContextMarshalException ContextStatic Converter CultureInfo DBNull DataMisalignedException
    DateTime DateTimeKind DateTimeOffset DayOfWeek Debug Debuggable Debugger DebuggerBrowsable DebuggerBrowsableState
    DebuggerDisplay DebuggerHidden DebuggerNonUserCode DebuggerStepperBoundary DebuggerTypeProxy DebuggerVisualizer
    Decoder DecoderExceptionFallback DecoderExceptionFallbackBuffer DecoderFallback DecoderFallbackBuffer
    DecoderFallbackException DecoderReplacementFallback DecoderReplacementFallbackBuffer DictionaryEntry Directory
    DirectoryInfo DllImport DllNotFoundException Dns DuplicateWaitObjectException Encoder EncoderExceptionFallback
    EncoderExceptionFallbackBuffer EncoderFallback EncoderFallbackBuffer EncoderFallbackException
    EncoderReplacementFallback EncoderReplacementFallbackBuffer Encoding EncodingInfo EncodingProvider
    EntryPointNotFoundException Environment EnvironmentVariableTarget EventArgs EventHandler ExecutionEngineException
    FieldAccessException FieldOffset File FileInfo FileMode FileNotFoundException FileStream FormattableString GC
    GCCollectionMode GCHandle GCNotificationStatus Guid Hashtable HttpClient IAsyncResult ICloneable IConvertible
    ICustomFormatter IDictionary IDictionaryEnumerator IHashCodeProvider IOException IPAddress IPEndPoint
    IReadOnlyDictionary ISet IStructuralComparable IStructuralEquatable Index InsufficientExecutionStackException
    InsufficientMemoryException IntPtr Interlocked InternalsVisibleTo InvalidProgramException InvalidTimeZoneException
    LayoutKind Lazy LinkedList LinkedListNode LoaderOptimization MTAThread Marshal MarshalAs MarshalByRefObject Match
    MemberAccessException Memory MemoryStream MethodAccessException MissingFieldException MissingMemberException
    MissingMethodException ModuleHandle Monitor MulticastDelegate MulticastNotSupportedException Mutex NormalizationForm
    NotFiniteNumberException NotNull NumberStyles OperatingSystem OperationCanceledException OrderedDictionary Parallel
    ParamArray Path PlatformID PlatformNotSupportedException Process Progress Pure Range RankException
    ReadOnlyCollection ReadOnlyMemory ReadOnlySpan Regex ResolveEventArgs ResolveEventHandler RuntimeFieldHandle
    RuntimeMethodHandle RuntimeTypeHandle STAThread SortedDictionary SortedList SortedSet Span StackFrame
    StackFrameExtensions StackTrace Stopwatch Stream StreamReader StreamWriter StringComparer
    StringNormalizationExtensions StringReader StringWriter StructLayout StructuralComparisons SuppressMessage
    TextReader TextWriter Thread ThreadPool ThreadStatic TimeOnly TimeSpan TimeZone TimeZoneInfo
    TimeZoneNotFoundException Timer Tuple TupleExtensions TypeAccessException TypeCode TypeInitializationException
    TypeLoadException TypeUnloadedException TypedReference UIntPtr UTF32Encoding UTF7Encoding UTF8Encoding
    UnauthorizedAccessException UnhandledExceptionEventArgs UnhandledExceptionEventHandler UnicodeEncoding
    UnmanagedFunctionPointer UnmanagedType Uri UsedImplicitly ValueTuple Version Volatile WeakReference
"""
TYPES = frozenset(_TYPES.split())

# A type that is declared here, and under it the members that it leaves out.
LEFT_OUT = """
ArgumentOutOfRangeException
 ActualValue
Array
 AsReadOnly AsSpan ConstrainedCopy CreateInstance FindLastIndex GetEnumerator GetLongLength GetValue Initialize
 IsFixedSize IsReadOnly IsSynchronized MaxLength SetValue SyncRoot
Attribute
 GetCustomAttribute GetCustomAttributes IsDefaultAttribute IsDefined Match TypeId
AttributeTargets
 GenericParameter Module ReturnValue
AttributeUsageAttribute
 ValidOn
BitConverter
 GetBytes IsLittleEndian ToBoolean ToChar ToDouble ToInt16 ToInt32 ToInt64 ToSingle ToUInt16 ToUInt32 ToUInt64
Boolean
 GetTypeCode
Byte
 GetTypeCode
Char
 ConvertFromUtf32 ConvertToUtf32 GetNumericValue GetTypeCode GetUnicodeCategory IsControl IsHighSurrogate IsLowSurrogate
 IsSeparator IsSurrogate IsSurrogatePair IsSymbol Parse TryParse
Comparer
 Create
Console
 BackgroundColor Beep BufferHeight BufferWidth CancelKeyPress CapsLock Clear CursorLeft CursorSize CursorTop
 CursorVisible Error ForegroundColor In InputEncoding IsErrorRedirected IsInputRedirected IsOutputRedirected
 KeyAvailable LargestWindowHeight LargestWindowWidth MoveBufferArea NumberLock OpenStandardError OpenStandardInput
 OpenStandardOutput Out OutputEncoding Read ReadKey ReadLine ResetColor SetBufferSize SetCursorPosition SetError SetIn
 SetOut SetWindowPosition SetWindowSize Title TreatControlCAsInput WindowHeight WindowLeft WindowTop WindowWidth
Convert
 ChangeType DBNull FromBase64CharArray FromBase64String GetTypeCode IsDBNull ToBase64CharArray ToBase64String ToDateTime
 ToDecimal
Decimal
 Abs Add Ceiling Clamp Compare Divide Floor FromOACurrency GetBits GetTypeCode IsNegative IsPositive Max MaxValue Min
 MinValue MinusOne Multiply Negate One Parse Remainder Round Scale Sign Subtract ToByte ToDouble ToInt16 ToInt32 ToInt64
 ToOACurrency ToSByte ToSingle ToUInt16 ToUInt32 ToUInt64 Truncate TryFormat TryParse Zero
Delegate
 Clone CreateDelegate DynamicInvoke GetInvocationList Method RemoveAll Target
Dictionary
 Capacity Comparer EnsureCapacity Enumerator GetEnumerator KeyCollection TrimExcess ValueCollection
Double
 GetTypeCode IsNormal IsSubnormal
Enum
 Format GetTypeCode GetUnderlyingType ToObject TryFormat
EqualityComparer
 Create
Exception
 Data GetBaseException HResult HelpLink Source TargetSite
HashCode
 Add ToHashCode
HashSet
 Capacity Comparer CopyTo CreateSetComparer EnsureCapacity Enumerator IsProperSubsetOf IsProperSupersetOf
 SymmetricExceptWith TrimExcess TryGetValue
ICollection
 CopyTo IsReadOnly
IFormatProvider
 GetFormat
Int16
 GetTypeCode
Int32
 GetTypeCode
Int64
 GetTypeCode
KeyValuePair
 Create
List
 AsReadOnly EnsureCapacity Enumerator FindLastIndex TrimExcess
Math
 Acosh Asinh Atanh BigMul Cbrt Cosh DivRem IEEERemainder Sinh Tanh
MathF
 Acosh Asinh Atanh Cbrt Cosh IEEERemainder Sinh Tanh
MethodImplAttribute
 MethodCodeType Value
MethodImplOptions
 ForwardRef InternalCall NoOptimization PreserveSig Synchronized Unmanaged
Nullable
 Compare GetUnderlyingType
Object
 Finalize
ObjectDisposedException
 ObjectName
 IsError Message
Queue
 Capacity CopyTo EnsureCapacity Enumerator TrimExcess
Random
 GetString NextBytes
SByte
 GetTypeCode
Single
 GetTypeCode IsNormal IsSubnormal
Stack
 Capacity CopyTo EnsureCapacity Enumerator TrimExcess
String
 AsSpan Clone Copy CopyTo Create GetEnumerator GetTypeCode Intern IsInterned IsNormalized LastIndexOfAny Normalize
StringBuilder
 AppendJoin Capacity CopyTo EnsureCapacity MaxCapacity
UInt16
 GetTypeCode
UInt32
 GetTypeCode
UInt64
 GetTypeCode
"""

# Overloads that are left out, of methods that are declared, written as in `unity/_form_list.py`.
FORMS = """
ArgumentException.ArgumentException (string,string,Exception)
ArgumentOutOfRangeException.ArgumentOutOfRangeException (string) (string,object,string)
Array.BinarySearch (Array,object) (Array,int,int,object) (Array,object,IComparer) (Array,int,int,object,IComparer)
 ([],T,IComparer) ([],int,int,T) ([],int,int,T,IComparer)
Array.Clear (Array)
Array.ConvertAll ([],Converter)
Array.Copy (Array,Array,long) (Array,long,Array,long,long)
Array.CopyTo (Array,long)
Array.IndexOf (Array,object) (Array,object,int) (Array,object,int,int) ([],T) ([],T,int,int)
Array.LastIndexOf (Array,object) (Array,object,int) (Array,object,int,int) ([],T,int) ([],T,int,int)
Array.Reverse (Array,int,int) ([],int,int)
Array.Sort (Array,Array) (Array,int,int) (Array,Array,int,int) (Array,Array,IComparer) (Array,int,int,IComparer)
 (Array,Array,int,int,IComparer) ([],[]) ([],int,int) ([],[],int,int) ([],[],IComparer) ([],int,int,IComparer)
 ([],[],int,int,IComparer)
BitConverter.ToString ([],int,int) ([]) ([],int)
Char.IsDigit (string,int)
Char.IsLetter (string,int)
Char.IsLetterOrDigit (string,int)
Char.IsLower (string,int)
Char.IsNumber (string,int)
Char.IsPunctuation (string,int)
Char.IsUpper (string,int)
Char.IsWhiteSpace (string,int)
Char.ToString (char)
Console.Write (string,object) (string,object,object) (string,object,object,object) ([],int,int)
Console.WriteLine ([],int,int) (string,object) (string,object,object) (string,object,object,object)
Convert.ToByte (DateTime) (string,int)
Convert.ToInt16 (DateTime) (string,int)
Convert.ToInt64 (DateTime) (string,int)
Convert.ToSByte (DateTime) (string,int)
Convert.ToString (DateTime) (byte,int) (short,int) (long,int)
Convert.ToUInt16 (DateTime) (string,int)
Convert.ToUInt32 (DateTime) (string,int)
Convert.ToUInt64 (DateTime) (string,int)
Decimal.Equals (decimal,decimal)
Delegate.Combine ([]?)
Dictionary.Dictionary (int,IEqualityComparer) (IDictionary) (IDictionary,IEqualityComparer)
 (IEnumerable,IEqualityComparer)
Enum.GetName (T)
Enum.GetNames ()
Enum.GetValues ()
Enum.IsDefined (T)
Enum.Parse (Type,string) (string)
Enum.TryParse (Type,string,^object) (Type,string,bool,^object)
HashSet.HashSet (IEnumerable,IEqualityComparer) (int,IEqualityComparer)
InvalidCastException.InvalidCastException (string,int)
List.BinarySearch (int,int,T,IComparer) (T,IComparer)
List.ConvertAll (Converter)
List.CopyTo ([]) (int,[],int,int)
List.IndexOf (T,int,int)
List.LastIndexOf (T,int) (T,int,int)
List.Reverse (int,int)
List.Sort (int,int,IComparer)
Math.Abs (short) (sbyte)
Math.Ceiling (decimal)
Math.Floor (decimal)
Math.Round (decimal) (decimal,MidpointRounding) (decimal,int,MidpointRounding) (double,int)
Math.Sign (short) (sbyte)
Math.Truncate (decimal)
MathF.Round (float,int)
MethodImplAttribute.MethodImplAttribute (short) ()
Nullable.Equals (Nullable,Nullable)
ObjectDisposedException.ObjectDisposedException (string,string)
String.Compare (string,string) (string,int,string,int,int) (string,int,string,int,int,bool)
 (string,int,string,int,int,StringComparison)
String.CompareOrdinal (string,int,string,int,int)
String.CompareTo (object)
String.Equals (string,string)
String.GetHashCode (StringComparison)
String.IndexOf (char) (char,int,int) (string) (string,int,int) (string,int,StringComparison)
 (string,int,int,StringComparison)
String.IndexOfAny ([],int) ([],int,int)
String.Join (char,[],int,int) (string,[],int,int)
String.LastIndexOf (char) (char,int) (char,int,int) (string) (string,int) (string,int,int) (string,int,StringComparison)
 (string,int,int,StringComparison)
String.Replace (string,string,StringComparison)
String.Split (char,int,StringSplitOptions?) ([],int) ([],int,StringSplitOptions) (string,int,StringSplitOptions?)
String.String ([],int,int)
String.ToCharArray (int,int)
StringBuilder.Append ([],int,int) (string,int,int) (StringBuilder) (StringBuilder,int,int) ([])
StringBuilder.Equals (StringBuilder)
StringBuilder.Insert (int,string,int) (int,string) (int,bool) (int,sbyte) (int,byte) (int,short) (int,char) (int,[])
 (int,[],int,int) (int,int) (int,long) (int,float) (int,double) (int,decimal) (int,ushort) (int,uint) (int,ulong)
StringBuilder.Replace (string,string,int,int) (char,char) (char,char,int,int)
StringBuilder.StringBuilder (string,int,int,int) (int,int)
StringBuilder.ToString (int,int)
SwitchExpressionException.SwitchExpressionException (Exception) (object)
"""
