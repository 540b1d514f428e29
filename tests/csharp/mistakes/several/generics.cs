using System;
using System.Collections.Generic;
abstract class Shape { }
class Needy { public Needy(int size) { } }
class Objects<T> where T : class { }
class Values<T> where T : struct { }
class Fresh<T> where T : new() { }
class Flat<T> where T : unmanaged { }
class Holder<T>
{
    Objects<int> numbers; // error CS0452
    Values<string> texts; // error CS0453
    Values<int?> maybes; // error CS0453
    Fresh<Needy> needy; // error CS0310
    Fresh<Shape> shapes; // error CS0310
    Flat<T> unknown; // error CS8377
    Objects<Missing> missing; // error CS0246
}
static class Program
{
    static T Make<T>() => new T(); // error CS0304
    static void Main() { }
}
