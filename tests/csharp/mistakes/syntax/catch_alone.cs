class Program
{
    static void Main()
    { // error CS1513
        catch (System.Exception) { } // error CS1002
    }
}
