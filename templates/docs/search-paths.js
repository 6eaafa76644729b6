/* global window */

// Finds kinds, field paths and types in search-index.js, which holds:
//   kinds:    [kind, apiVersion, page, index of its branch, ...its plural, singular and short names]
//   branches: for each type, its fields as [name, ...indexes of the branches under it]
//   types:    [name, apiVersion, address]
// Shared types make millions of paths out of a small graph. So a search walks the graph, and never lists every path.
// A set of terms is a number, with a bit for each term.
(() => {
  "use strict";

  const mostTerms = 30;
  const labelsOf = (apiVersion) => `.${apiVersion.toLowerCase().replace("/", ".")}.`;
  const sizeOf = (set) => (set ? 1 + sizeOf(set & (set - 1)) : 0);

  function readGraph(index) {
    const branches = index.branches.map(() => ({ fields: [], holders: [] }));
    const names = new Map();
    for (const [id, fields] of index.branches.entries()) {
      for (const [name, ...under] of fields) {
        if (!names.has(name)) names.set(name, { id: names.size, text: name, lower: name.toLowerCase(), holders: [] });
        names.get(name).holders.push(id);
        branches[id].fields.push({ name: names.get(name), under });
        for (const inner of under) branches[inner].holders.push(id);
      }
    }
    return {
      branches,
      names: [...names.values()],
      kinds: index.kinds.map(([text, apiVersion, page, branch, ...aliases]) => ({ text, apiVersion, page, branch, aliases })),
      types: index.types.map(([text, apiVersion, page]) => ({ text, lower: text.toLowerCase(), apiVersion, page })),
      groups: [...new Set(index.kinds.map(([, apiVersion]) => labelsOf(apiVersion)))],
    };
  }

  // A path is cut at its dots, and list indexes are dropped. A group, as in gateways.networking.k8s.io, stays one term.
  function termsOf(query, groups) {
    return query.toLowerCase().split(/\s+/).flatMap((word) => {
      const parts = word.split(/(?:\[[\d*]*\]?|[./])+/).filter(Boolean);
      const start = parts.slice(0, -1).findIndex((_, i) => groups.some((group) => group.includes(`.${parts.slice(i).join(".")}.`)));
      return start < 0 ? parts : [...parts.slice(0, start), parts.slice(start).join(".")];
    });
  }

  class Search {
    constructor(graph, terms, isHere, most) {
      Object.assign(this, { graph, terms, isHere, most });
      this.all = 2 ** terms.length - 1;
      this.last = 2 ** (terms.length - 1);
      this.twins = terms.map((term, i) => this.where((other, j) => j < i && other === term));
      this.fits = graph.names.map((name) => this.fit(name.lower));
      this.ranks = new Map();
    }

    where(test) {
      return this.terms.reduce((set, term, i) => (test(term, i) ? set | (1 << i) : set), 0);
    }

    // The terms that a name holds, starts with, and is.
    fit(lower) {
      const holds = this.where((term) => lower.includes(term));
      return { holds, starts: holds && this.where((term) => lower.startsWith(term)), is: holds && this.where((term) => lower === term) };
    }

    // A term that was typed twice, as in spec.template.spec, takes two names.
    without(set, found) {
      return found ? set & ~this.where((_, i) => found & (1 << i) && !(set & this.twins[i])) : set;
    }

    // What is left to find after one more name. `missing` terms are in no name so far, and `inexact` ones are no whole
    // name. `run` has the bit of a term if the path ends with the query up to that term.
    step({ missing, inexact, run }, fit) {
      return { missing: this.without(missing, fit.holds), inexact: this.without(inexact, fit.is), run: ((run << 1) | 1) & fit.is };
    }

    // Lower is better. `wanted` is the term that the path's last name should fit.
    rank({ missing, inexact, run }, fit, wanted, isNear) {
      const exactness = run & this.last ? 0 : inexact ? 2 : 1;
      const ending = [fit.is & wanted, fit.starts & wanted, fit.holds & wanted, fit.is, true].findIndex(Boolean);
      return [exactness, missing ? 1 : 0, ending, sizeOf(inexact), isNear ? 0 : 1].reduce((rank, part) => rank * (mostTerms + 1) + part);
    }

    keep(rank, found) {
      if (!this.ranks.has(rank)) this.ranks.set(rank, []);
      if (this.ranks.get(rank).length < this.most) this.ranks.get(rank).push(found);
    }

    // For each branch, the terms that some name at any depth under it holds.
    termsBelow() {
      const below = new Int32Array(this.graph.branches.length);
      const queue = [];
      const add = (holders, set) => {
        for (const id of holders) {
          if (set & ~below[id]) queue.push(id);
          below[id] |= set;
        }
      };
      for (const name of this.graph.names) add(name.holders, this.fits[name.id].holds);
      for (const id of queue) add(this.graph.branches[id].holders, below[id]);
      return below;
    }

    // Keeps a kind if it matches, and gives the start of its paths. A term that fits its group need be in no name.
    start(kind) {
      const fit = this.fit(kind.text.toLowerCase());
      const alias = this.where((term) => kind.aliases.includes(term));
      fit.is |= alias;
      fit.starts |= alias | this.where((term) => kind.aliases[0]?.startsWith(term));
      fit.holds |= fit.starts;
      const labels = labelsOf(kind.apiVersion);
      const label = this.where((term) => labels.includes(`.${term}.`));
      const excused = label | this.where((term) => `.${kind.apiVersion.split("/")[0]}`.includes(`.${term}`));
      const state = this.step({ missing: this.all, inexact: this.all, run: 0 }, fit);
      const wanted = state.missing & ~label ? 2 ** (31 - Math.clz32(state.missing & ~label)) : this.last;
      const isNear = this.isHere(kind.page);
      const path = { text: kind.text, kind, under: [kind.branch], state, excused, wanted, isNear };
      if (!(state.missing & ~excused)) {
        // The kinds of cert-manager.io come before those of acme.cert-manager.io.
        const isSubgroup = label & this.where((term) => term.includes(".") && !labels.startsWith(`.${term}.`));
        this.keep(this.rank({ missing: state.missing & ~label, inexact: state.inexact & ~label, run: state.run }, fit, wanted, !isSubgroup), path);
      }
      return path;
    }

    // Walks from shallow to deep. Paths that reach a branch with the same key go on alike, so only the first few of
    // them can give one of the best results. A path that comes back to its own key has only gone round a recursive type.
    walk() {
      const below = this.termsBelow();
      const visits = new Map();
      const hasPassed = (visit, key) => visit !== undefined && (visit.key === key || hasPassed(visit.from, key));
      const queue = [];
      const enter = (path, from) => {
        const { state, excused, wanted, isNear } = path;
        for (const id of path.under) {
          if (!below[id] || state.missing & ~excused & ~below[id]) continue;
          const key = `${id} ${state.missing} ${state.inexact} ${state.run} ${excused} ${wanted} ${isNear}`;
          const count = visits.get(key) ?? 0;
          if (count >= this.most || hasPassed(from, key)) continue;
          visits.set(key, count + 1);
          queue.push({ id, key, path, from });
        }
      };
      for (const kind of this.graph.kinds) enter(this.start(kind));
      for (const visit of queue) {
        const { kind, excused, wanted, isNear } = visit.path;
        for (const { name, under } of this.graph.branches[visit.id].fields) {
          const fit = this.fits[name.id];
          if (!fit.holds && !under.length) continue;
          const state = this.step(visit.path.state, fit);
          const path = { text: `${visit.path.text}.${name.text}`, kind, under, state, excused, wanted, isNear };
          if (fit.holds && !(state.missing & ~excused)) this.keep(this.rank(state, fit, wanted, isNear), path);
          enter(path, visit);
        }
      }
    }

    best() {
      this.walk();
      for (const type of this.graph.types) {
        const fit = this.fit(type.lower);
        if (!fit.holds) continue;
        const state = this.step({ missing: this.all, inexact: this.all, run: 0 }, fit);
        const label = this.where((term) => labelsOf(type.apiVersion).includes(`.${term}.`));
        if (!(state.missing & ~label)) this.keep(this.rank(state, fit, this.last, false), { text: type.text, type });
      }
      return [...this.ranks].sort(([a], [b]) => a - b).flatMap(([, equals]) => equals).slice(0, this.most);
    }
  }

  // Gives the function that searches an index. Each result has its text, and its kind or its type.
  window.crd2xSearch = (index, isHere) => {
    const graph = readGraph(index);
    return (query, most) => {
      const terms = termsOf(query, graph.groups);
      if (terms.length > mostTerms) return { terms, best: [], problem: `Use at most ${mostTerms} words.` };
      return { terms, best: terms.length ? new Search(graph, terms, isHere, most).best() : [] };
    };
  };
})();
