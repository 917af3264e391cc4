# Where the data comes from. A source is the files that are always read together.
#
#   files     the names a file may have, best first, each with its addresses. {part} stands for
#             each value of `parts`, {release} for each of `releases`, {name} for the file's name.
#   agent     the user agent to try first: factorworks (the default) or requests.
#   parser    a function in factorworks/sources/parsers.py, called with `options`.
#
# A source with `releases` takes the newest release that it finds in a folder, listed or not.
sources:
  french-3:
    <<: &french
      credit: Eugene F. Fama and Kenneth R. French
      parser: french
      files:
        "{part}_CSV.zip":
          - https://mba.tuck.dartmouth.edu/pages/faculty/ken.french/ftp/{name}
    title: Three factors and the risk-free rate
    parts: [F-F_Research_Data_Factors]
  french-5:
    <<: *french
    title: Five factors
    parts: [F-F_Research_Data_5_Factors_2x3]
  french-momentum:
    <<: *french
    title: Momentum factor
    parts: [F-F_Momentum_Factor]
  french-size-momentum:
    <<: *french
    title: 25 portfolios on size and momentum
    parser: french_grid
    parts: [25_Portfolios_ME_Prior_12_2]
  french-size-value:
    <<: *french
    title: 25 portfolios on size and book-to-market
    parser: french_grid
    parts: [25_Portfolios_5x5]
  french-deciles:
    <<: *french
    title: Deciles on 15 characteristics
    parser: french_deciles
    parts:
      ME: Portfolios_Formed_on_ME
      BM: Portfolios_Formed_on_BE-ME
      OP: Portfolios_Formed_on_OP
      INV: Portfolios_Formed_on_INV
      EP: Portfolios_Formed_on_E-P
      CFP: Portfolios_Formed_on_CF-P
      DP: Portfolios_Formed_on_D-P
      MOM: 10_Portfolios_Prior_12_2
      STR: 10_Portfolios_Prior_1_0
      LTR: 10_Portfolios_Prior_60_13
      AC: Portfolios_Formed_on_AC
      NI: Portfolios_Formed_on_NI
      Beta: Portfolios_Formed_on_BETA
      VAR: Portfolios_Formed_on_VAR
      RVAR: Portfolios_Formed_on_RESVAR

  q-factors:
    title: q-factors
    credit: &hxz Kewei Hou, Chen Xue and Lu Zhang
    parser: q_factors
    releases: &releases [2025, 2026, 2024, 2023]
    files:
      q5_factors_monthly_{release}.csv: &global-q
        - https://global-q.org/uploads/1/2/2/6/122679606/{name}
  hxz-deciles:
    title: Deciles on 30 anomalies
    credit: *hxz
    parser: hxz
    releases: *releases
    parts: &groups [mom, vvg, inv, prof, intan, fric]
    files:
      "{part}_monthly_{release}.zip": *global-q
    options:
      anomalies: &anomalies
        mom: [sue_1, r6_6, im_1, resid6_6, sim_1, cim_1]
        vvg: [bm, em, sp, ir, vhp, dur]
        inv: [ia, ig, ivc, nsi, cei, oa]
        prof: [roe_1, droe_1, gpa, opa, cop]
        intan: [oca, ol, r1a, r5a, r5n]
        fric: [dtv_12, isff_1]
  hxz-by-size:
    title: 3 × 5 sorts on size and 30 anomalies
    credit: *hxz
    parser: hxz
    releases: *releases
    parts: *groups
    files:
      me_{part}_monthly_{release}.zip: *global-q
    options: {anomalies: *anomalies, by_size: true}

  stambaugh-yuan:
    title: Mispricing factors
    credit: Robert F. Stambaugh and Yu Yuan
    parser: wide
    files:
      M4.csv:
        - https://faculty.wharton.upenn.edu/wp-content/uploads/2016/11/M4.csv
        - https://finance.wharton.upenn.edu/~stambaug/M4.csv
    options: {date: YYYYMM, date_format: "%Y%m", units: decimal, columns: [SMB, MGMT, PERF]}
  daniel-hirshleifer-sun:
    title: Behavioural factors
    credit: Kent Daniel, David Hirshleifer and Lin Sun
    parser: wide
    files:
      DHS_factors.xlsx:
        - https://docs.google.com/spreadsheets/d/1K78rVuWEW6doD7ZdMVQCRJ4z0azM50vP/export?format=xlsx
        - http://www.kentdaniel.net/data/DHS_factors.xlsx
    options: {sheet: 0, date: Date, date_format: "%Y%m", units: percent, columns: [FIN, PEAD]}
  aqr:
    title: Monthly updated value factor
    credit: AQR Capital Management (Clifford Asness and Andrea Frazzini)
    parser: wide
    files:
      The-Devil-in-HMLs-Details-Factors-Monthly.xlsx:
        - https://www.aqr.com/-/media/AQR/Documents/Insights/Data-Sets/{name}
    options: {sheet: HML Devil, date: DATE, date_format: "%m/%d/%Y", units: decimal, columns: [USA]}

  ghz-public:
    title: H-L returns on the characteristics of Green, Hand and Zhang
    credit: GitHub repository nr2639/FactorAnalysis (no terms stated)
    parser: wide
    files:
      Returns_Value_weighted.csv:
        - https://raw.githubusercontent.com/nr2639/FactorAnalysis/37939a684ff56f7964ac961d0e9efe6d9ede9fd5/data/{name}
    sha256: 17dae40501a70fef47229c4e3ee62bb408784da61a4c680e1cd8d4e05b68e3bb
    options:
      date: date
      date_format: "%Y%m%d"
      units: decimal
      # The paper's 85, less six broken columns: divi, divo, sin, IPO, rd and convind.
      columns: [absacc, acc, aeavol, age, agr, baspread, beta, bm, bm_ia, cash, cashdebt, cashpr,
        cfp, cfp_ia, chatoia, chcsho, chempia, chinv, chmom, chpmia, chtx, cinvest, currat, depr,
        dy, ear, egr, ep, gma, grcapx, grltnoa, herf, hire, idiovol, ill, indmom, invest, lev,
        mom12m, mom1m, mom36m, ms, mve, mve_ia, nincr, operprof, orgcap, pchcapx_ia, pchcurrat,
        pchdepr, pchgm_pchsale, pchsale_pchinvt, pchsale_pchrect, pchsale_pchxsga, pchsaleinv,
        pctacc, pricedelay, ps, rd_mve, rd_sale, retvol, roaq, roavol, roeq, roic, rsup, salecash,
        saleinv, salerec, sgr, sp, std_dolvol, std_turn, stdcf, sue, tang, tb, turn, zerotrade]
  kozak:
    title: Deciles on 37 characteristics
    credit: Serhiy Kozak; cite Haddad, Kozak and Santosh (2020)
    parser: kozak
    files:
      FT_portfolio_sorts-monthly-05FEB2020.7z:
        - https://drive.google.com/uc?id=19195VlC3wsrX6KKuSYSrRD_V5RS5dbHw
      FT-17APR19-monthly.7z:
        - https://serhiykozak.com/data/{name}
    options:
      characteristics: [indrrevlv, indmomrev, indrrev, season, valprof, mom12, valmomprof, inv,
        ciss, igrowth, sp, ep, noa, accruals, value, prof, aturnover, valmom, cfp, momrev, growth,
        lrrev, indmom, ivol, valuem, strev, size, mom, lev, roaa, divp, invcap, roea, sgrowth,
        gmargins, shvol, price]
  chen-zimmermann:
    title: Long-short returns on published predictors
    credit: Andrew Y. Chen and Tom Zimmermann
    parser: wide
    files:
      PredictorLSretWide.csv:
        - https://drive.usercontent.google.com/download?id=10sOryk_ddjkXagaajTKUk1nwJs2ZLRiI&export=download&confirm=t
    options: {date: date, date_format: "%Y-%m-%d", units: percent}

  fred:
    title: Daily spot exchange rates
    credit: Board of Governors of the Federal Reserve System, through FRED
    parser: fred
    agent: requests
    parts:
      AUD: DEXUSAL
      CAD: DEXCAUS
      CHF: DEXSZUS
      DKK: DEXDNUS
      EUR: DEXUSEU
      GBP: DEXUSUK
      JPY: DEXJPUS
      NOK: DEXNOUS
      NZD: DEXUSNZ
      SEK: DEXSDUS
    files:
      "{part}.csv":
        - https://fred.stlouisfed.org/graph/fredgraph.csv?id={part}
    options:
      usd_per_unit: [AUD, EUR, GBP, NZD]
  verdelhan:
    title: Exchange rate changes and interest differentials
    credit: Adrien Verdelhan
    parser: verdelhan
    files:
      Data_for_AugmentedUIP_allcountries.xls: &verdelhan
        - https://web.mit.edu/adrienv/www/{name}
    options:
      countries: {AUD: Australia, CAD: Canada, CHF: Switzerland, DEM: Germany, DKK: Denmark,
        EUR: Euro Area, GBP: United Kingdom, JPY: Japan, NOK: Norway, NZD: New Zealand, SEK: Sweden}
  bis:
    title: Central bank policy rates
    credit: Bank for International Settlements
    parser: bis
    files:
      WS_CBPOL_csv_flat.zip:
        - https://data.bis.org/static/bulk/{name}
    options:
      areas: {AUD: AU, CAD: CA, CHF: CH, DKK: DK, EUR: XM, GBP: GB, JPY: JP, NOK: "NO", NZD: NZ,
        SEK: SE, USD: US}
  lustig-roussanov-verdelhan:
    title: Currency portfolios from dealer quotes
    credit: Hanno Lustig, Nikolai Roussanov and Adrien Verdelhan
    parser: wide
    files:
      CurrencyPortfolios.xls: *verdelhan
    options:
      sheet: Developed currencies
      date: Dates
      date_format: "%Y-%m-%d"
      units: decimal
      columns: [RX = Mean, HML = P5 - P1]

  # These two need no file.
  linearmodels:
    title: French's factors and portfolios as shipped in the linearmodels package
    credit: Eugene F. Fama and Kenneth R. French
    generator: linearmodels
  simulated-currencies:
    title: Simulated spot and forward rates
    credit: Simulated by factorworks
    generator: simulated_currencies
    options: {seed: 0}
    label: "Simulated data: the currency quotes are random draws, not market prices."
