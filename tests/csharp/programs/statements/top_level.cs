using System;

int total = 0;
for (int i = 1; i <= 4; i++)
    total += Square(i);
Console.WriteLine(total);
Console.WriteLine(new Point { X = total }.X);
int Square(int n) => n * n;
struct Point
{
    public int X;
}
