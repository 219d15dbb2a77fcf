/** Regularised canonical correlation analysis: the directions in which paired vectors of two spaces agree most. */
import { dotWithEach, onSphere, pointOf, type Points } from "./points.ts";

export type Pair = readonly [source: number, target: number];

/** As if this many more pairs had been seen, of unrelated vectors with the same spread in all directions. */
const RIDGE_PAIRS = 500;

/** The coordinates of some points, with their mean taken off: one long vector for each dimension. */
function coordinates(points: Points, words: readonly number[]): Points {
  const values = new Float64Array(points.width * words.length);
  for (let k = 0; k < points.width; k++) {
    const mean = words.reduce((total, word) => total + points.values[word * points.width + k], 0) / words.length;
    words.forEach((word, at) => (values[k * words.length + at] = points.values[word * points.width + k] - mean));
  }
  return { width: words.length, values };
}

function dotProducts(a: Points, b: Points): Points {
  const [rows, width] = [a.values.length / a.width, b.values.length / b.width];
  const products = { width, values: new Float64Array(rows * width) };
  for (let row = 0; row < rows; row++) dotWithEach(pointOf(a, row), b, pointOf(products, row));
  return products;
}

function centred(points: Points): Points {
  const { width, values } = points;
  const means = new Float64Array(width);
  values.forEach((value, at) => (means[at % width] += (value * width) / values.length));
  return { width, values: values.map((value, at) => value - means[at % width]) };
}

/** Both sets of unit vectors in the shared space, with each direction weighed by its correlation, at length one. */
export async function canonicalSpace(
  source: Points,
  target: Points,
  pairs: readonly Pair[],
  most: number,
): Promise<[Points, Points]> {
  const { CholeskyDecomposition, Matrix, SingularValueDecomposition, inverse } = await import("ml-matrix");
  const [x, y] = [source, target].map((points, side) =>
    coordinates(
      points,
      pairs.map((pair) => pair[side]),
    ),
  );
  const scatter = (a: Points, b: Points): InstanceType<typeof Matrix> => {
    const { width, values } = dotProducts(a, b);
    return Matrix.from1DArray(values.length / width, width, values);
  };
  const [whitenX, whitenY] = [x, y].map((side) => {
    const spread = scatter(side, side);
    spread.add(Matrix.eye(spread.rows, spread.rows, RIDGE_PAIRS / spread.rows));
    return inverse(new CholeskyDecomposition(spread).lowerTriangularMatrix);
  });
  const svd = new SingularValueDecomposition(whitenX.mmul(scatter(x, y)).mmul(whitenY.transpose()), {
    autoTranspose: true,
  });
  const width = Math.min(most, source.width, target.width);
  const project = (points: Points, axes: InstanceType<typeof Matrix>, whiten: InstanceType<typeof Matrix>): Points => {
    const weighed = axes.subMatrix(0, points.width - 1, 0, width - 1).mulRowVector(svd.diagonal.slice(0, width));
    const values = Float64Array.from(weighed.transpose().mmul(whiten).to1DArray());
    return onSphere(dotProducts(centred(points), { width: points.width, values }));
  };
  return [project(source, svd.leftSingularVectors, whitenX), project(target, svd.rightSingularVectors, whitenY)];
}
