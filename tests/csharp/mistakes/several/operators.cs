struct Metres
{
    public Metres operator +(Metres a, Metres b) => b; // error CS0558
    static Metres operator -(Metres a, Metres b) => b; // error CS0558
    public static Metres operator *(int a, int b) => default; // error CS0563
    public static Metres operator !(int a) => default; // error CS0562
    public static Metres operator --(int a) => default; // error CS0559
    public static int operator ++(Metres a) => 0; // error CS0448
    public static Metres operator <<(int a, int b) => default; // error CS0564
    public static Metres operator %(ref Metres a, Metres b) => b; // error CS0631
    public static int operator true(Metres a) => 0; // error CS0215
    public static int operator false(Metres a) => 0; // error CS0215
    public static implicit operator int(float a) => 0; // error CS0556
    public static explicit operator Metres(Metres a) => a; // error CS0555
    public static Metres operator &(Metres? a, in int b) => default;
}
class Program { static void Main() { } }
