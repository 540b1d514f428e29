struct Metres
{
    public static Metres operator +(Metres a, Metres b, Metres c) => a; // error CS1534
}
class Program { static void Main() { } }
