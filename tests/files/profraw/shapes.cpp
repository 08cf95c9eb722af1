// Virtual calls, for the profile of virtual tables.
struct Shape {
    virtual int sides() const = 0;
};
struct Triangle : Shape {
    int sides() const override
    {
        return 3;
    }
};
struct Square : Shape {
    int sides() const override
    {
        return 4;
    }
};

__attribute__((noinline)) int count_sides(const Shape *shape)
{
    return shape->sides();
}

int main()
{
    Triangle triangle;
    Square square;
    int total = 0;
    for (int i = 0; i < 10; i++)
        total += count_sides(i < 7 ? static_cast<Shape *>(&triangle) : &square);
    return total != 33;
}
