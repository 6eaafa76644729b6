package diag

// RenderChart is the remedy for a chart's template that is met outside a rendering of its chart.
const RenderChart = "to have it rendered, name the chart itself as an input: the folder with its Chart.yaml, or its .tgz"
