"""Whole numbers from pandas, SciPy and scikit-learn, to compare with this machine's own."""

SETUP = """
import numpy as np, pandas as pd
import scipy.linalg, scipy.signal, scipy.sparse, scipy.integrate, scipy.stats, scipy.optimize
from scipy.spatial import distance
from sklearn import metrics, model_selection, neighbors
s = pd.Series(range(70000))
t = pd.DataFrame({"k": s, "g": 0})
rows = next(model_selection.KFold(2).split(s))[0][-2:]
top = [2000000000, 2000000000]
def shown(value):
    return [shown(each) for each in value] if type(value) is tuple else np.asarray(value).tolist()
"""
PROBES = """
s.argmax() ** 2, repr(s.argmax()), (-s).argmin() ** 2, s.index.argmax() ** 2, s.idxmax() ** 2
s.searchsorted(69999) ** 2, s.searchsorted([69999]) ** 2, s.index.searchsorted(69999) ** 2
s.factorize()[0][-1] ** 2, pd.factorize(s)[0][-1:] ** 2, s.index.factorize()[0][-1] ** 2
s.argsort().iloc[-1] ** 2, s.argsort().values[-1:] ** 2, s.index.argsort()[-1] ** 2
str(s.argsort().dtype), str(t.groupby("k").ngroup().dtype), str(s.astype("int32").dtype)
s.argsort() @ s.argsort(), np.square(s.argsort()).max(), s.argsort().to_frame().T.dot(s.argsort())
s.count() ** 2, s.nunique() ** 2, (s >= 0).sum() ** 2, t.count() ** 2, t.notna().sum() ** 2
t.g.value_counts().iloc[0] ** 2, t.groupby("g").size().values ** 2, t.groupby("g").k.nunique() ** 2
t.groupby("g").cumcount().max() ** 2, t.groupby("k").ngroup().max() ** 2
t.groupby("g").indices[0][-1] ** 2, t.groupby("g").k.idxmax() ** 2, t.groupby("g").k.count() ** 2
s.index.get_indexer([69999]) ** 2, pd.Index(s * 2).get_indexer_for([139998]) ** 2
pd.cut(s, 70000, labels=False).max() ** 2, s.rank().astype("l").max() ** 2
pd.Series(["a" * 70000]).str.len()[0] ** 2, pd.Series(["a" * 70000]).str.count("a").values ** 2
pd.Series([3e9]).astype("l"), pd.Series([3e9]).astype("intp"), pd.Series([3e9]).to_numpy("l")
pd.Series(top).sum(), pd.Series(top).cumsum(), pd.Series([90000]).dot([90000])
pd.DataFrame([top]).sum(axis=1), pd.DataFrame([[90000]]) @ [[90000]], pd.Series(90000, [0]) ** 2
pd.Series([True]) * [90000] * 90000, pd.Series([1], dtype="uint8") + top[:1] + top[:1]
pd.array([90000]) ** 2, pd.array([3e9], dtype=int), pd.array(rows) ** 2, pd.Index(rows) ** 2
pd.Series(rows).diff().fillna(0), pd.Series(rows) @ pd.Series(rows), np.prod(pd.Series(rows))
t[:2].assign(r=rows * 1).assign(r=rows).eval("r * r"), pd.DataFrame(rows).apply(np.square)
pd.DataFrame({"r": rows, "g": 0}).groupby("g").r.cumprod(), pd.Series(rows).map(lambda n: n * n)
rows ** 2, rows * rows, 90000 * rows, rows @ rows, rows << 20, rows + top[0] + top[0], 2 ** rows[:0]
rows[0] ** 2, rows[0] * rows[1], 90000 * rows[0], rows.max() ** 2, rows[0] * rows, rows * [90000]
sum(rows * 30000), rows.dot(rows), rows.prod(), np.square(rows), np.outer(rows, rows)
rows - 3000000000, rows // 1 * 90000, rows % 10**10, np.uint8(255) * rows * 90000, -rows * rows
np.array([3e9]).astype(rows.dtype), np.frombuffer(rows.tobytes(), rows.dtype)
scipy.signal.convolve([90000], [90000]), scipy.signal.correlate(in1=[90000], in2=[90000])
scipy.integrate.trapezoid(top), scipy.integrate.cumulative_trapezoid(top)
scipy.linalg.khatri_rao([[90000]], [[90000]]), scipy.linalg.toeplitz([90000]) ** 2
(m := scipy.sparse.csr_array([[90000]]), (m @ m).toarray(), (m * 90000).toarray())[1:]
scipy.sparse.coo_matrix((top, ([0, 0], [0, 0]))).toarray()
scipy.sparse.csr_array([[3e9]]).astype(int).toarray(), scipy.sparse.csr_array((70000, 2)).shape
scipy.sparse.linalg.matrix_power(scipy.sparse.csr_array([[1, 1], [1, 0]]), 60).toarray()
(scipy.sparse.eye_array(1, dtype=int) * 90000 * 90000).toarray()
distance.sqeuclidean([90000], [0]), distance.cityblock(top, [-each for each in top])
scipy.stats.contingency.margins(np.array([top]))[0], scipy.stats.contingency.expected_freq([top])
scipy.stats.mode(s * 0).count ** 2, int(scipy.stats.rankdata(s, "min")[-1] ** 2)
scipy.stats.iqr([-top[0], top[0]]), scipy.stats.describe(top).mean, scipy.stats.tmean(top)
scipy.stats.geom.rvs(1e-10, size=2, random_state=0), scipy.stats.binom.mean(90000, 1) ** 2
scipy.stats.beta(1000, 2000).var().round(12), scipy.stats.beta.std([1000], b=2000).round(9)
scipy.stats.randint(0, 90000).var().round(), scipy.stats.gamma(90000, scale=90000).mean()
scipy.stats.poisson(90000).moment(2), scipy.stats.betabinom.var(90000, 2, 3).round()
scipy.stats.binom(9, 0.5).rvs(3, random_state=0), scipy.stats.hypergeom(20, 7, 12).cdf(4).round(9)
scipy.stats.binom.rvs(6 * 10**9, 0.9, size=2, random_state=np.random.default_rng(0))
scipy.stats.betabinom.rvs(6 * 10**9, 2, 3, random_state=np.random.default_rng(0))
scipy.stats.multinomial.mean(np.array([6 * 10**9]), [0.5, 0.5])
scipy.stats.multinomial.rvs(9, [0.5, 0.5], random_state=0)
scipy.optimize.linear_sum_assignment([[1, 0], [0, 1]])[1] * 90000 * 90000
neighbors.KDTree(t[["k"]]).query([[69999]])[1] ** 2
metrics.mean_squared_error([90000], [0]), metrics.confusion_matrix(t.g, t.g > 0) ** 2
metrics.r2_score([90000, 0], [0, 1]), metrics.max_error(top[:1], [-top[0]])
metrics.pairwise.linear_kernel([[90000]]), metrics.auc([0, 90000], [90000, 90000])
""".strip().split("\n")
