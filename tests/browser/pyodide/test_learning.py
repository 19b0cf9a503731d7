"""`VectorEnv` and `dataset` in JupyterLite, which has no Gymnasium."""

from .lite import LiteNotebook, without_network

WORK = """
import numpy as np, tiltfour_widget as t4

env, results = t4.VectorEnv(8), []
seen, _ = env.reset()
for step in range(40):
    seen, *arrays, info = env.step((np.arange(8) * step + step // 3) % 9)
    results += [*seen.values(), *arrays, *info.values()]
results += t4.dataset(20, seed=0, mirror=True).values()
found = [(each.dtype.name, each.tolist()) for each in results]
"""


def test_steps_and_labels_are_those_of_native_python(browser, lite_site):
    exec(WORK, native := {})
    with without_network(browser) as profile:
        notebook = LiteNotebook(profile, lite_site.notebook())
        notebook.run(WORK)
        assert notebook.value("found") == native["found"]
        assert [each["output_type"] for each in notebook.outputs()] == ["display_data"]
