using System;
class TagAttribute : Attribute
{
    public int Order;
    public TagAttribute(object value = null, Type kind = null, int[] sizes = null) { }
}
[Tag(1, typeof(int), new[] { 1, 2 }, Order = 3)] class Fine { }
[Tag(Oder = 3)] class Misspelt { } // error CS0246
[Tag(Order = "first")] class WrongType { } // error CS0029
[Tog] class Unknown { } // error CS0246
static class Program { static void Main() { } }
