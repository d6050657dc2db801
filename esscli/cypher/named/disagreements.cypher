// Where two methods disagree
// Proteins that both methods score, by how many times worse one rank is than the other.
// $first = "poem"
// $second = "fdp"
// $top = 25
WITH replace($first, '-', '_') AS first, replace($second, '-', '_') AS second
MATCH (p:Protein {dataset: $dataset, esscli: true})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL
WITH p, p[first + '_rank'] AS first_rank, p[second + '_rank'] AS second_rank
WHERE first_rank IS NOT NULL AND second_rank IS NOT NULL
RETURN p.id AS protein, p.symbol AS symbol, first_rank, second_rank, p.essential AS essential
ORDER BY round(abs(log(toFloat(first_rank) / second_rank)), 9) DESC, protein LIMIT $top
