//! Strongly connected components, by Tarjan's algorithm with an explicit stack.

/// The components of a graph, each after all those that it has edges to.
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const PLACED: usize = usize::MAX;
    let mut low = vec![UNSEEN; edges.len()];
    let (mut found, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for root in 0..edges.len() {
        if low[root] != UNSEEN {
            continue;
        }
        open.push(root);
        low[root] = open.len();
        path.push((root, open.len(), 0));
        while let Some((node, height, edge)) = path.pop() {
            if let Some(&next) = edges[node].get(edge) {
                if low[next] == UNSEEN {
                    open.push(next);
                    low[next] = open.len();
                    path.extend([(node, height, edge), (next, open.len(), 0)]);
                } else {
                    low[node] = low[node].min(low[next]);
                    path.push((node, height, edge + 1));
                }
            } else if low[node] == height {
                let mut component = open.split_off(height - 1);
                component.iter().for_each(|&member| low[member] = PLACED);
                component.sort_unstable();
                found.push(component);
            }
        }
    }
    found
}

/// Whether each node of a graph lies on a cycle.
pub fn cyclic(edges: &[Vec<usize>]) -> Vec<bool> {
    let mut cyclic = vec![false; edges.len()];
    for component in components(edges) {
        for &node in &component {
            cyclic[node] = component.len() > 1 || edges[node].contains(&node);
        }
    }
    cyclic
}
