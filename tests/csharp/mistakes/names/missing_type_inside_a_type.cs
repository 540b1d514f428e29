using Player.Components; // error CS0426

class Player
{
    Player.State state; // error CS0426
    int Health() => 1;
    static void Main() { }
}
