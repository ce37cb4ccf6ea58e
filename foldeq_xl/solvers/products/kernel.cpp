// Matrix products with WebAssembly's vector instructions. After a change, rebuild kernel.txt:
//
//   pip install ziglang
//   python -m ziglang build-lib kernel.cpp -target wasm32-freestanding -mcpu=mvp+simd128 \
//       -O ReleaseFast -fstrip -dynamic -fPIC -rdynamic -femit-bin=kernel.wasm
//   python -c "print(open('kernel.wasm', 'rb').read().hex('\n', -48))" > kernel.txt

// A stack of matrices whose rows are contiguous. Steps are counted in numbers.
template <typename Number> struct Stack {
    Number *first;
    int matrix_step, row_step;

    Number *row(int matrix, int row) const { return first + matrix * matrix_step + row * row_step; }
};

// Two rows of the product are summed at a time, four vectors wide, which fills the registers.
// At an edge, a row or a vector overlaps the one before. So there must be a vector of columns.
template <typename Number>
static void multiply(Stack<Number> left, Stack<Number> right, Stack<Number> out,
                     int matrices, int rows, int terms, int columns) {
    typedef Number Vector __attribute__((vector_size(16), aligned(1)));
    const int LANES = sizeof(Vector) / sizeof(Number), HIGH = 2, WIDE = 4;

    for (int matrix = 0; matrix < matrices; matrix++)
        for (int top = 0; top < rows; top += HIGH)
            for (int start = 0; start < columns; start += WIDE * LANES) {
                auto row = [&](int r) { return top + r < rows ? top + r : rows - 1; };
                auto column = [&](int v) {
                    return start + (v + 1) * LANES <= columns ? start + v * LANES : columns - LANES;
                };
                Vector sums[HIGH][WIDE] = {};
                for (int term = 0; term < terms; term++)
                    for (int r = 0; r < HIGH; r++)
                        for (int v = 0; v < WIDE; v++)
                            sums[r][v] += left.row(matrix, row(r))[term] *
                                          *(Vector *)(right.row(matrix, term) + column(v));
                for (int r = 0; r < HIGH; r++)
                    for (int v = 0; v < WIDE; v++)
                        *(Vector *)(out.row(matrix, row(r)) + column(v)) = sums[r][v];
            }
}

// `job` has the three stacks, and then the four counts.
template <typename Number> static void run(const int *job) {
    auto stacks = (const Stack<Number> *)job;
    multiply(stacks[0], stacks[1], stacks[2], job[9], job[10], job[11], job[12]);
}

extern "C" __attribute__((visibility("default"))) void float32(const int *job) { run<float>(job); }
extern "C" __attribute__((visibility("default"))) void float64(const int *job) { run<double>(job); }
