// Scores by GO term
// Terms of ten proteins or more, counting those of the terms below, by the share of them among a
// method's best. Means and medians are over the scored proteins.
// $method = "poem"
// $within = 500
WITH replace($method, '-', '_') AS method, $within AS within
MATCH (p:Protein {dataset: $dataset})-[:ANNOTATED_WITH {esscli: true}]->(direct:Term)
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL
WITH method, within, direct, collect(p) AS annotated
MATCH (direct)-[:IS_A|PART_OF*0..]->(t:Term {esscli: true})
WITH DISTINCT method, within, direct, annotated, t
UNWIND annotated AS p
WITH DISTINCT within, t, p, p[method + '_rank'] AS rank, p[method + '_score'] AS score
WITH t, count(*) AS proteins, count(rank) AS scored, avg(score) AS mean_score,
  percentileCont(rank, 0.5) AS median_rank, count(CASE WHEN rank <= within THEN 1 END) AS best,
  count(CASE WHEN p.essential THEN 1 END) AS essential
WHERE proteins >= 10 AND scored > 0
RETURN t.id AS term, t.name AS name, t.aspect AS aspect, proteins, essential, scored,
  toFloat(best) / proteins AS share_among_best, mean_score, median_rank
ORDER BY share_among_best DESC, median_rank, term
