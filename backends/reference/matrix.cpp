#include "backends/reference/matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layerbench::reference {

void addProduct(Matrix sum, ConstMatrix left, ConstMatrix right)
{
    // A copy of a few rows of `right` stays in the cache, and has its elements side by side even when transposed.
    constexpr Index blockRows = 16;
    std::vector<double> block(blockRows * right.columns);
    for (Index first = 0; first < right.rows; first += blockRows) {
        const Matrix copy{block.data(), std::min(blockRows, right.rows - first), right.columns};
        for (Index column = 0; column < copy.columns; ++column) {
            for (Index k = 0; k < copy.rows; ++k)
                copy(k, column) = right(first + k, column);
        }
        for (Index row = 0; row < left.rows; ++row) {
            double* sumRow = &sum(row, 0);
            for (Index k = 0; k < copy.rows; ++k) {
                const double factor = left(row, first + k);
                for (Index column = 0; column < copy.columns; ++column)
                    sumRow[column] += factor * copy(k, column);
            }
        }
    }
}

void addProductGradients(ConstMatrix gradient, ConstMatrix left, ConstMatrix right, double* leftGradient,
                         double* rightGradient)
{
    addProduct({leftGradient, left.rows, left.columns, left.rowStride}, gradient, right.transposed());
    addProduct({rightGradient, right.rows, right.columns, right.rowStride}, left.transposed(), gradient);
}

double rootMeanSquare(std::span<const double> numbers)
{
    const double squares = std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0);
    return std::sqrt(squares / static_cast<double>(numbers.size()));
}

void addToEachRow(std::span<double> rows, std::span<const double> bias)
{
    for (std::size_t row = 0; row < rows.size(); row += bias.size()) {
        for (std::size_t i = 0; i < bias.size(); ++i)
            rows[row + i] += bias[i];
    }
}

void addSumOfRows(std::span<double> sum, std::span<const double> rows)
{
    for (std::size_t row = 0; row < rows.size(); row += sum.size())
        addToEachRow(sum, rows.subspan(row, sum.size()));
}

void softmaxRows(Matrix probabilities, ConstMatrix scores)
{
    for (Index row = 0; row < scores.rows; ++row) {
        double largest = scores(row, 0);
        for (Index i = 0; i < scores.columns; ++i)
            largest = std::max(largest, scores(row, i));
        double sum = 0;
        for (Index i = 0; i < scores.columns; ++i) {
            probabilities(row, i) = std::exp(scores(row, i) - largest);
            sum += probabilities(row, i);
        }
        for (Index i = 0; i < scores.columns; ++i)
            probabilities(row, i) /= sum;
    }
}

void addSoftmaxGradient(Matrix scoreGradient, ConstMatrix probabilities, ConstMatrix gradient)
{
    for (Index row = 0; row < gradient.rows; ++row) {
        double expectation = 0;
        for (Index i = 0; i < gradient.columns; ++i)
            expectation += probabilities(row, i) * gradient(row, i);
        for (Index i = 0; i < gradient.columns; ++i)
            scoreGradient(row, i) += probabilities(row, i) * (gradient(row, i) - expectation);
    }
}

} // namespace layerbench::reference
