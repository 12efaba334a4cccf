int count_of_values(void) {
    int class = 4; /* This is C, and not C++. */
    return class;
}
