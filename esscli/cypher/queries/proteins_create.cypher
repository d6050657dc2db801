UNWIND range(0, size($ids) - 1) AS i
CREATE (p:Protein {
  dataset: $dataset, id: $ids[i], esscli: true, symbol: $symbol[i],
  description: $description[i], aliases: $aliases[i], essential: $essential[i],
  orthologs: $orthologs[i], expression: $expression[i]
})
